package report

import (
	"cmp"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// State is an overview of a cluster, healthy parts included.
type State struct {
	Operators []Operator `json:"operators,omitempty"`
	Nodes     []Node     `json:"nodes,omitempty"`
	Pools     []Pool     `json:"pools,omitempty"`
	// Timeline is oldest first.
	Timeline []Moment `json:"timeline,omitempty"`
}

// An Operator is a ClusterOperator.
type Operator struct {
	Name        string    `json:"name"`
	Version     string    `json:"version,omitempty"`
	Available   bool      `json:"available"`
	Progressing bool      `json:"progressing"`
	Degraded    bool      `json:"degraded"`
	Since       time.Time `json:"since,omitzero"`
	Message     string    `json:"message,omitempty"`
}

// A Node is one machine of the cluster.
type Node struct {
	Name     string   `json:"name"`
	Roles    []string `json:"roles,omitempty"`
	Ready    bool     `json:"ready"`
	Cordoned bool     `json:"cordoned,omitempty"`
	Kubelet  string   `json:"kubelet,omitempty"`
	// Config is the machine-config daemon's state: Done, Working or Degraded.
	Config  string `json:"config,omitempty"`
	Message string `json:"message,omitempty"`
}

// A Pool is a MachineConfigPool, with its counts of machines.
type Pool struct {
	Name     string `json:"name"`
	Machines int    `json:"machines"`
	Updated  int    `json:"updated"`
	Ready    int    `json:"ready"`
	Degraded int    `json:"degraded"`
	Paused   bool   `json:"paused,omitempty"`
	Message  string `json:"message,omitempty"`
}

func stateOf(s *cluster.Snapshot) State {
	state := State{Timeline: momentsOf(s)}
	for _, o := range s.Operators {
		state.Operators = append(state.Operators, operatorOverview(o))
	}
	for _, n := range s.Nodes {
		state.Nodes = append(state.Nodes, nodeOverview(n))
	}
	for _, p := range s.Pools {
		degradation, _ := p.Degradation()
		state.Pools = append(state.Pools, Pool{
			Name: p.Name, Paused: p.Paused, Message: degradation.Message,
			Machines: p.Machines, Updated: p.Updated, Ready: p.Ready, Degraded: p.Degraded,
		})
	}
	return state
}

// operatorOverview shows the most pressing condition, as oc get clusteroperators does.
func operatorOverview(o cluster.Operator) Operator {
	all := o.Conditions
	available, degraded, progressing := all.Get("Available"), all.Get("Degraded"), all.Get("Progressing")
	overview := Operator{
		Name: o.Name, Version: o.Version, Since: available.Since,
		Available: available.IsTrue(), Degraded: degraded.IsTrue(), Progressing: progressing.IsTrue(),
	}
	switch {
	case !overview.Available:
		overview.Message = available.Message
	case overview.Degraded:
		overview.Message, overview.Since = degraded.Message, degraded.Since
	case overview.Progressing:
		overview.Message, overview.Since = progressing.Message, progressing.Since
	}
	return overview
}

func nodeOverview(n cluster.Node) Node {
	ready := n.Conditions.Get("Ready")
	overview := Node{
		Name: n.Name, Roles: n.Roles, Ready: ready.IsTrue(), Cordoned: n.Cordoned,
		Kubelet: n.Kubelet, Config: n.Config, Message: n.ConfigReason.Text,
	}
	if !overview.Ready {
		overview.Message = cmp.Or(ready.Message, overview.Message)
	}
	return overview
}
