package collect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// How much of the past a timeline shows.
const (
	timelineReleases = 3
	timelineEvents   = 12
)

// nodeEvents are the reasons of the events that a timeline shows. They leave no
// trace in the objects once the node is back.
var nodeEvents = []string{"Rebooted", "NodeNotReady"}

func (c *view) unhealthy() []finding.Condition {
	var all []finding.Condition
	for _, o := range c.operators {
		all = append(all, o.unhealthy...)
	}
	slices.SortStableFunc(all, func(a, b finding.Condition) int {
		if a.Since.IsZero() || b.Since.IsZero() {
			return b.Since.Compare(a.Since) // an unknown time goes last
		}
		return a.Since.Compare(b.Since)
	})
	return all
}

func (c *view) complaints() []finding.Condition {
	var all []finding.Condition
	if c.version.failing != nil {
		all = append(all, *c.version.failing)
	}
	for _, p := range c.pools {
		if p.degraded != nil {
			all = append(all, *p.degraded)
		}
	}
	return all
}

// passesOn reports whether a complaint only names operators that say it better.
func (c *view) passesOn(complaint finding.Condition) bool {
	silent := func(name string) bool {
		return !slices.ContainsFunc(c.operators, func(o operator) bool { return o.Metadata.Name == name && o.unhealthy != nil })
	}
	named := awaitedIn(complaint.Message)
	return strings.HasPrefix(complaint.Reason, "ClusterOperator") && named != nil && !slices.ContainsFunc(named, silent)
}

func (c *view) state(events []finding.Moment) finding.State {
	state := finding.State{Timeline: c.timeline(events)}
	for _, o := range c.operators {
		state.Operators = append(state.Operators, o.overview())
	}
	for _, n := range c.nodes {
		state.Nodes = append(state.Nodes, n.Node)
	}
	for _, p := range c.pools {
		state.Pools = append(state.Pools, p.overview())
	}
	return state
}

func (p *pool) overview() finding.Pool {
	overview := finding.Pool{
		Name: p.Metadata.Name, Paused: p.Spec.Paused,
		Machines: p.Status.Machines, Updated: p.Status.Updated, Ready: p.Status.Ready, Degraded: p.Status.Degraded,
	}
	if p.degraded != nil {
		overview.Message = p.degraded.Message
	}
	return overview
}

// overview shows the most pressing condition, as oc get clusteroperators does.
func (o *operator) overview() finding.Operator {
	all := o.Status.Conditions
	available, degraded, progressing := all.get("Available"), all.get("Degraded"), all.get("Progressing")
	overview := finding.Operator{
		Name: o.Metadata.Name, Version: o.version(), Since: available.Since.Time,
		Available: available.isTrue(), Degraded: degraded.isTrue(), Progressing: progressing.isTrue(),
	}
	switch {
	case !overview.Available:
		overview.Message = string(available.Message)
	case overview.Degraded:
		overview.Message, overview.Since = string(degraded.Message), degraded.Since.Time
	case overview.Progressing:
		overview.Message, overview.Since = string(progressing.Message), progressing.Since.Time
	}
	return overview
}

func (c *view) timeline(events []finding.Moment) []finding.Moment {
	moments := slices.Concat(events, c.releases())
	trouble := func(subject, what, why string, since time.Time) {
		if line, _, _ := strings.Cut(why, "\n"); line != "" {
			what += ": " + line
		}
		moments = append(moments, finding.Moment{At: since, Kind: "condition", Subject: subject, Text: what, Bad: true})
	}
	for _, u := range slices.Concat(c.complaints(), c.unhealthy()) {
		what := u.Condition
		if what == "Available" {
			what = "Unavailable"
		}
		trouble(u.Operator, what, u.Message, u.Since)
	}
	for _, n := range c.nodes {
		if !n.Ready {
			trouble(n.Name, "Not ready", string(n.ready.Message), n.ready.Since.Time)
		}
	}
	moments = slices.DeleteFunc(moments, func(m finding.Moment) bool { return m.At.IsZero() })
	slices.SortFunc(moments, compareMoments)
	return moments
}

func (c *view) releases() []finding.Moment {
	var moments []finding.Moment
	history := c.version.Status.History
	for i, r := range history[:min(len(history), timelineReleases)] {
		what := "Install of "
		if slices.ContainsFunc(history[i+1:], release.completed) {
			what = "Update to "
		}
		moments = append(moments, finding.Moment{At: r.Started.Time, Kind: "update", Subject: "cluster", Text: what + r.Version + " started"})
		if r.completed() {
			moments = append(moments, finding.Moment{At: r.Ended.Time, Kind: "update", Subject: "cluster", Text: what + r.Version + " completed"})
		}
	}
	return moments
}

// addEvent keeps the newest events.
func (s *Survey) addEvent(e event) {
	if e.Object.Kind != "Node" || !slices.Contains(nodeEvents, e.Reason) {
		return
	}
	m := finding.Moment{At: e.Last.Time, Kind: "event", Subject: e.Object.Name, Text: string(e.Message)}
	if i, found := slices.BinarySearchFunc(s.events, m, compareMoments); !found {
		s.events = slices.Insert(s.events, i, m)
		s.events = s.events[max(len(s.events)-timelineEvents, 0):]
	}
}

func compareMoments(a, b finding.Moment) int {
	return cmp.Or(a.At.Compare(b.At), strings.Compare(a.Subject, b.Subject), strings.Compare(a.Text, b.Text))
}
