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
	// Risks are those of the update that the cluster was last asked for.
	Risks []Risk `json:"risks,omitempty"`
}

// A Risk is a declared risk of updating to a version, as the cluster itself judged it.
type Risk struct {
	Version string `json:"version"`
	// Name is empty where the cluster kept only the message and the URL.
	Name     string   `json:"name,omitempty"`
	URL      string   `json:"url,omitempty"`
	Message  string   `json:"message,omitempty"`
	Exposure Exposure `json:"exposure,omitempty"`
}

// Is reports whether two are the same risk: by name or, where one has none, by URL.
func (r Risk) Is(other Risk) bool {
	if r.Name != "" && other.Name != "" {
		return r.Name == other.Name
	}
	return r.URL != "" && r.URL == other.URL
}

// An Exposure is a cluster's verdict on a risk. It is empty if the cluster could not tell.
type Exposure string

// The verdicts.
const (
	Exposed    Exposure = "exposed"
	NotExposed Exposure = "not-exposed"
)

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
