package cluster

import (
	"slices"
	"time"
)

// A Ref names an object. Its Kind is spelt as the API spells it.
type Ref struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// A Place is where something stands in a source.
type Place struct {
	// File is relative to the gather's root, and Line counts from 1.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// A Quote is some of the cluster's own words.
type Quote struct {
	Place
	Text string `json:"text"`
}

// An Object is what every kind has in common.
type Object struct {
	Ref
	Place
	// Owner is the object's controller. That of a static pod is its node.
	Owner   Ref               `json:"owner,omitzero"`
	Labels  map[string]string `json:"labels,omitempty"`
	Created time.Time         `json:"created,omitzero"`
	// Deleted is set on an object that is terminating.
	Deleted    time.Time  `json:"deleted,omitzero"`
	Conditions Conditions `json:"conditions,omitempty"`
}

// A Condition is one entry of an object's status.conditions. Its place is that
// of its message.
type Condition struct {
	Place
	Type    string    `json:"type"`
	Status  string    `json:"status"`
	Reason  string    `json:"reason,omitempty"`
	Message string    `json:"message,omitempty"`
	Since   time.Time `json:"since,omitzero"`
}

// IsTrue reports whether the condition holds. One that is absent or Unknown is
// neither true nor false.
func (c Condition) IsTrue() bool { return c.Status == "True" }

// IsFalse reports whether the condition is known not to hold.
func (c Condition) IsFalse() bool { return c.Status == "False" }

// Conditions are those of one object.
type Conditions []Condition

// Get returns the condition of a type, or a zero one.
func (cs Conditions) Get(kind string) Condition {
	if i := slices.IndexFunc(cs, func(c Condition) bool { return c.Type == kind }); i >= 0 {
		return cs[i]
	}
	return Condition{}
}
