// Package collect works out a cluster's overall state from a gather: its version,
// whether an update is under way or stalled, what is unhealthy and what crashes.
// Signatures recognise failures; this is what holds whether or not one matches.
//
// Every time comes from the gather, so a result never depends on when it is read.
package collect

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Plan returns what a Survey needs to be shown.
func Plan() gather.Plan {
	plan := gather.Plan{Objects: []gather.ObjectQuery{
		{Kind: "ClusterVersion", Group: "config.openshift.io"},
		{Kind: "ClusterOperator", Group: "config.openshift.io"},
		{Kind: "Infrastructure", Group: "config.openshift.io"},
		{Kind: "MachineConfigPool"},
		{Kind: "Node", Group: "core"},
		{Kind: "Event", Group: "core", Namespace: "default", Phrases: nodeEvents},
	}}
	for _, namespace := range []string{"openshift-*", "kube-system"} {
		plan.Objects = append(plan.Objects, gather.ObjectQuery{Kind: "Pod", Group: "core", Namespace: namespace, Phrases: []string{crashLoop}})
		plan.Logs = append(plan.Logs, gather.LogQuery{Namespace: namespace, Literals: panicStarts})
	}
	return plan
}

// A Survey collects one gather. It is the gather.Visitor for Plan, and its
// zero value is ready to use.
type Survey struct {
	versions        table[clusterVersion]
	operators       table[operator]
	infrastructures table[infrastructure]
	pools           table[pool]
	nodes           table[node]
	events          []finding.Moment
	crashes         crashes
}

// Object implements gather.Visitor.
func (s *Survey) Object(o *gather.Object, _ []int) {
	switch o.Kind {
	case "ClusterVersion":
		s.versions.add(o, maxOthers, readVersion)
	case "ClusterOperator":
		s.operators.add(o, maxOthers, readOperator)
	case "Infrastructure":
		s.infrastructures.add(o, maxOthers, decode[infrastructure])
	case "MachineConfigPool":
		s.pools.add(o, maxOthers, readPool)
	case "Node":
		s.nodes.add(o, maxNodes, readNode)
	case "Event":
		s.addEvent(decode[event](o))
	case "Pod":
		s.crashes.addPod(o)
	}
}

// Line implements gather.Visitor.
func (s *Survey) Line(l *gather.Line, _ []int) { s.crashes.addLine(l) }

// File implements gather.Visitor. The plan asks for no files.
func (s *Survey) File(*gather.File, []int) {}

// End implements gather.Visitor. A survey says only what it has seen.
func (s *Survey) End(gather.Coverage) {}

// A Summary is what a survey found.
type Summary struct {
	Cluster cluster.Status
	State   finding.State
	// Unhealthy is the operators' bad conditions, in the order in which they began.
	Unhealthy []finding.Condition
	// Complaints are as in finding.Result.
	Complaints []finding.Condition
	Crashes    []finding.Crash
	// Whole is set if the gather has the cluster's version or its operators. One
	// from a product's own gather image, or of a single namespace, does not.
	Whole bool
	// Estimated is set if the gather has no timestamp. It then ended at
	// Cluster.GatheredAt or at any time after.
	Estimated bool
}

// Summary judges the gather. ended is its own timestamp, or zero, and an update
// that has made no progress for idle is stalled.
func (s *Survey) Summary(ended time.Time, idle time.Duration) Summary {
	c := view{operators: s.operators.sorted(), pools: s.pools.sorted(), nodes: s.nodes.sorted()}
	if versions := s.versions.sorted(); len(versions) > 0 {
		c.version = versions[0]
	}
	summary := Summary{
		Whole: len(s.versions)+len(s.operators) > 0, Estimated: ended.IsZero(),
		Unhealthy: c.unhealthy(), Complaints: slices.DeleteFunc(c.complaints(), c.passesOn), Crashes: s.crashes.list(),
	}
	summary.Cluster = c.update(cmp.Or(ended, c.newestTransition()), idle)
	// Without a timestamp, a node that hung hours ago can look as if it had just left.
	if !summary.Estimated && !summary.Cluster.Stalled {
		summary.Cluster.Rebooting = c.rebooting(ended)
	}
	summary.Cluster.Platform = c.platform(s.infrastructures.sorted())
	summary.State = c.state(s.events)
	return summary
}

// A view is one copy of each object, in order of name.
type view struct {
	version   clusterVersion
	operators []operator
	pools     []pool
	nodes     []node
}

// newestTransition stands in for a missing timestamp. Other objects' times would
// mislead: attached files come from different days.
func (c *view) newestTransition() time.Time {
	var newest time.Time
	all := slices.Clone(c.version.Status.Conditions)
	for _, o := range c.operators {
		all = append(all, o.Status.Conditions...)
	}
	for _, condition := range all {
		newest = later(newest, condition.Since.Time)
	}
	return newest
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
