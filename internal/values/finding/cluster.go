package finding

import "time"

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

// A Moment is one entry in a cluster's timeline.
type Moment struct {
	At time.Time `json:"at"`
	// Kind is "update", "condition" or "event".
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	// Bad marks the start of trouble that lasted until the gather.
	Bad bool `json:"bad,omitempty"`
}
