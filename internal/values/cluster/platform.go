package cluster

import (
	"slices"
	"time"
)

// A Version is the ClusterVersion.
type Version struct {
	Object
	// ClusterID tells one cluster from another.
	ClusterID string `json:"clusterID,omitempty"`
	Desired   string `json:"desired,omitempty"`
	// History is newest first.
	History []Release `json:"history,omitempty"`
}

// A Release is an install or an update.
type Release struct {
	Version   string    `json:"version"`
	Completed bool      `json:"completed,omitempty"`
	Started   time.Time `json:"started,omitzero"`
	Ended     time.Time `json:"ended,omitzero"`
}

// An Operator is a ClusterOperator.
type Operator struct {
	Object
	Version string `json:"version,omitempty"`
	// Namespaces are those among its related objects.
	Namespaces []string `json:"namespaces,omitempty"`
	// Platform is set if one of those objects exists on only one platform.
	Platform string `json:"platform,omitempty"`
}

// Unhealthy returns the operator's Degraded=True and Available=False.
func (o *Operator) Unhealthy() Conditions {
	return slices.DeleteFunc(slices.Clone(o.Conditions), func(c Condition) bool {
		bad := c.Type == "Degraded" && c.IsTrue() || c.Type == "Available" && c.IsFalse()
		return !bad
	})
}

// A Pool is a MachineConfigPool, with its counts of machines.
type Pool struct {
	Object
	Machines int  `json:"machines"`
	Updated  int  `json:"updated"`
	Ready    int  `json:"ready"`
	Degraded int  `json:"degraded"`
	Paused   bool `json:"paused,omitempty"`
}

// Degradation returns the condition that says why the pool is degraded, if it is.
// Degraded itself has no message, so the others stand for it.
func (p *Pool) Degradation() (Condition, bool) {
	for _, kind := range []string{"NodeDegraded", "RenderDegraded", "Degraded"} {
		if c := p.Conditions.Get(kind); c.IsTrue() {
			return c, true
		}
	}
	return Condition{}, false
}

// A Node is one machine of the cluster.
type Node struct {
	Object
	Roles     []string `json:"roles,omitempty"`
	Addresses []string `json:"addresses,omitempty"`
	Kubelet   string   `json:"kubelet,omitempty"`
	// Platform is the one that its provider ID implies.
	Platform string  `json:"platform,omitempty"`
	Cordoned bool    `json:"cordoned,omitempty"`
	Taints   []Taint `json:"taints,omitempty"`
	// Allocatable is by resource, with quantities as they are written: "cpu": "3500m".
	Allocatable map[string]string `json:"allocatable,omitempty"`
	// Config is the machine-config daemon's state: Done, Working or Degraded.
	// ConfigReason is its explanation.
	Config       string `json:"config,omitempty"`
	ConfigReason Quote  `json:"configReason,omitzero"`
}

// A Taint keeps pods off a node. As a pod's toleration, an empty field matches any value.
type Taint struct {
	Key    string `json:"key,omitempty"`
	Value  string `json:"value,omitempty"`
	Effect string `json:"effect,omitempty"`
}
