package collect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// timelineReleases is how many installs and updates a timeline shows.
const timelineReleases = 3

// A Summary is the part of a result that holds whether or not a signature matches.
type Summary struct {
	State finding.State
	// Unhealthy is the operators' bad conditions, in the order in which they began.
	Unhealthy []finding.Condition
	// Complaints are as in finding.Result.
	Complaints []finding.Condition
	Crashes    []finding.Crash
}

// Summarize describes a snapshot.
func Summarize(s *cluster.Snapshot) Summary {
	summary := Summary{State: state(s), Unhealthy: finding.Unhealthy(s)}
	summary.Complaints = slices.DeleteFunc(complaints(s), func(c finding.Condition) bool { return passesOn(s, c) })
	for _, crash := range s.Crashes {
		summary.Crashes = append(summary.Crashes, finding.Crash(crash))
	}
	return summary
}

func complaints(s *cluster.Snapshot) []finding.Condition {
	var all []finding.Condition
	if s.Version != nil && s.Version.Conditions.Get("Failing").IsTrue() {
		all = append(all, finding.ReportedBy("cluster version", s.Version.Conditions.Get("Failing")))
	}
	for _, p := range s.Pools {
		if c, degraded := p.Degradation(); degraded {
			c.Type = "Degraded"
			all = append(all, finding.ReportedBy(p.Name+" pool", c))
		}
	}
	return all
}

// passesOn reports whether a complaint only names operators that say it better.
func passesOn(s *cluster.Snapshot, complaint finding.Condition) bool {
	silent := func(name string) bool {
		return !slices.ContainsFunc(s.Operators, func(o cluster.Operator) bool {
			return o.Name == name && len(o.Unhealthy()) > 0
		})
	}
	named := cluster.AwaitedIn(complaint.Message)
	return strings.HasPrefix(complaint.Reason, "ClusterOperator") && named != nil && !slices.ContainsFunc(named, silent)
}

func state(s *cluster.Snapshot) finding.State {
	state := finding.State{Timeline: timeline(s)}
	for _, o := range s.Operators {
		state.Operators = append(state.Operators, operatorOverview(o))
	}
	for _, n := range s.Nodes {
		state.Nodes = append(state.Nodes, nodeOverview(n))
	}
	for _, p := range s.Pools {
		degradation, _ := p.Degradation()
		state.Pools = append(state.Pools, finding.Pool{
			Name: p.Name, Paused: p.Paused, Message: degradation.Message,
			Machines: p.Machines, Updated: p.Updated, Ready: p.Ready, Degraded: p.Degraded,
		})
	}
	return state
}

// operatorOverview shows the most pressing condition, as oc get clusteroperators does.
func operatorOverview(o cluster.Operator) finding.Operator {
	all := o.Conditions
	available, degraded, progressing := all.Get("Available"), all.Get("Degraded"), all.Get("Progressing")
	overview := finding.Operator{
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

func nodeOverview(n cluster.Node) finding.Node {
	ready := n.Conditions.Get("Ready")
	overview := finding.Node{
		Name: n.Name, Roles: n.Roles, Ready: ready.IsTrue(), Cordoned: n.Cordoned,
		Kubelet: n.Kubelet, Config: n.Config, Message: n.ConfigReason.Text,
	}
	if !overview.Ready {
		overview.Message = cmp.Or(ready.Message, overview.Message)
	}
	return overview
}

func timeline(s *cluster.Snapshot) []finding.Moment {
	var moments []finding.Moment
	if s.Version != nil {
		moments = releaseMoments(s.Version.History)
	}
	for _, e := range s.NodeEvents {
		moments = append(moments, finding.Moment{At: e.Last, Kind: "event", Subject: e.About.Name, Text: e.Text})
	}
	trouble := func(subject, what, why string, since time.Time) {
		if line, _, _ := strings.Cut(why, "\n"); line != "" {
			what += ": " + line
		}
		moments = append(moments, finding.Moment{At: since, Kind: "condition", Subject: subject, Text: what, Bad: true})
	}
	for _, u := range slices.Concat(complaints(s), finding.Unhealthy(s)) {
		what := u.Condition
		if what == "Available" {
			what = "Unavailable"
		}
		trouble(u.Operator, what, u.Message, u.Since)
	}
	for _, n := range s.Nodes {
		if ready := n.Conditions.Get("Ready"); !ready.IsTrue() {
			trouble(n.Name, "Not ready", ready.Message, ready.Since)
		}
	}
	moments = slices.DeleteFunc(moments, func(m finding.Moment) bool { return m.At.IsZero() })
	slices.SortFunc(moments, func(a, b finding.Moment) int {
		return cmp.Or(a.At.Compare(b.At), strings.Compare(a.Subject, b.Subject), strings.Compare(a.Text, b.Text))
	})
	return moments
}

func releaseMoments(history []cluster.Release) []finding.Moment {
	var moments []finding.Moment
	add := func(at time.Time, text string) {
		moments = append(moments, finding.Moment{At: at, Kind: "update", Subject: "cluster", Text: text})
	}
	for i, r := range history[:min(len(history), timelineReleases)] {
		what := "Install of "
		if slices.ContainsFunc(history[i+1:], func(r cluster.Release) bool { return r.Completed }) {
			what = "Update to "
		}
		add(r.Started, what+r.Version+" started")
		if r.Completed {
			add(r.Ended, what+r.Version+" completed")
		}
	}
	return moments
}
