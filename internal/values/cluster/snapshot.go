// Package cluster models one cluster at one time.
//
// A [Snapshot] is what remains of a source once it has been read: the cluster's
// version, its operators, pools and nodes, and whatever is unhealthy among its
// workloads, pods, claims and services, with their recent warnings and the
// telling lines of their logs. A must-gather, the YAML of oc get and text pasted
// from a terminal all fill the same model, so what reasons about a cluster never
// asks where its data came from.
//
// A snapshot is redacted, bounded in size, and stored. Its JSON names are
// therefore part of the store's format, though no user reads them.
//
// Missing data is not absence. A field is zero when the source does not give it,
// and [Snapshot.ListsAll] says when an object that is not there does not exist.
package cluster

import (
	"slices"
	"time"
)

// A Snapshot is a small model of one cluster. Its lists are in order of
// namespace and name, whatever the order of the source.
type Snapshot struct {
	Status Status `json:"status"`
	// Now is the moment from which every age is measured, and Clock says how far
	// it can be trusted.
	Now   time.Time `json:"now,omitzero"`
	Clock Clock     `json:"clock,omitempty"`

	// Version is the ClusterVersion, if the source has one.
	Version *Version `json:"version,omitempty"`
	// Platform is the one that the Infrastructure object gives, if the source has that.
	Platform string `json:"platform,omitempty"`
	// Operators, Pools and Nodes include the healthy ones.
	Operators []Operator `json:"operators,omitempty"`
	Pools     []Pool     `json:"pools,omitempty"`
	Nodes     []Node     `json:"nodes,omitempty"`

	// These hold what is unhealthy, and the healthy objects that explain it, such
	// as a failing pod's ReplicaSet. Where a namespace holds something unhealthy, or is
	// an unhealthy operator's, its healthy objects are here too: the pods without their
	// spec, and no ReplicaSet that is scaled to zero. A small source keeps all that it has.
	Workloads []Workload `json:"workloads,omitempty"`
	Pods      []Pod      `json:"pods,omitempty"`
	Services  []Service  `json:"services,omitempty"`
	Claims    []Claim    `json:"claims,omitempty"`
	Volumes   []Volume   `json:"volumes,omitempty"`

	StorageClasses []Object `json:"storageClasses,omitempty"`

	// Warnings are the recent warning events, oldest first.
	Warnings []Warning `json:"warnings,omitempty"`
	Logs     []Log     `json:"logs,omitempty"`
	// Told are the sentences in which the writer of a paste says that something fails.
	Told []Quote `json:"told,omitempty"`
	// NodeEvents are the last times that nodes rebooted or went down, oldest first.
	// These leave no trace in the objects once a node is back.
	NodeEvents []Warning `json:"nodeEvents,omitempty"`
	// Crashes has one entry for each name of container in a namespace.
	Crashes []Crash `json:"crashes,omitempty"`
	// Install is set if the source shows an install, or a node's joining, that has not succeeded.
	Install *Install `json:"install,omitempty"`

	// Listed names the sets of objects that are all here, healthy or not.
	Listed []Scope `json:"listed,omitempty"`
	// Examined names the namespaces whose pods were all read. Any of those that is
	// neither here nor counted in Omitted is well.
	Examined []string `json:"examined,omitempty"`
	// Omitted counts the unhealthy objects that the bound on size left out, so
	// that a total stays true however many of them are kept.
	Omitted []Omission `json:"omitted,omitempty"`
}

// A Clock says where a snapshot's time came from.
type Clock string

// The sources of a snapshot's time. With none, nothing has an age.
const (
	// Recorded is a time that the source states.
	Recorded Clock = "recorded"
	// Inferred is the newest time in the data. The source may be any amount later.
	Inferred Clock = "inferred"
	// Relative is an arbitrary moment, for text that gives only ages such as "5m".
	// Differences between times are true, but no time may be shown as a date.
	Relative Clock = "relative"
)

// A Scope is the objects of one kind in a namespace or, with none, in the cluster.
type Scope struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
}

// An Omission is a number of unhealthy objects that are alike, and were not kept.
type Omission struct {
	Scope
	// Owner is their controller, if they share one.
	Owner Ref `json:"owner,omitzero"`
	// Reason is what is wrong with them, such as CrashLoopBackOff.
	Reason string `json:"reason,omitempty"`
	Count  int    `json:"count"`
}

// ListsAll reports whether the snapshot has every object of a kind in a namespace.
func (s *Snapshot) ListsAll(kind, namespace string) bool {
	return slices.Contains(s.Listed, Scope{kind, namespace}) || slices.Contains(s.Listed, Scope{Kind: kind})
}

// Age returns how long before the snapshot something happened, if both times are known.
func (s *Snapshot) Age(t time.Time) (age time.Duration, known bool) {
	if t.IsZero() || s.Now.IsZero() {
		return 0, false
	}
	return max(s.Now.Sub(t), 0), true
}
