package report

import (
	"fmt"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A tone is the color of a conclusion. Its value is a class in the page's style.
type tone string

const (
	calm   tone = "good"
	unsure tone = "wary"
	grave  tone = "bad"
)

func (t telling) tone() tone {
	switch {
	case t.Lead().Confirmed(), t.Diagnosis.Verdict == diagnosis.Traced:
		return grave
	case t.allHealthy():
		return calm
	}
	return unsure
}

func (t telling) allHealthy() bool {
	s := t.Result.Snapshot
	return t.Diagnosis.Verdict == diagnosis.Healthy && t.Result.Partial == "" && len(s.Operators) > 0 && finding.Complaints(s) == nil
}

// A fact is one row of the overview that opens a full report.
type fact struct{ Label, Value string }

func (t telling) facts() []fact {
	status := t.Status()
	all := []fact{{"Input", join(": ", t.Sources[0].Name, t.Result.Input.Provides().Noun)}}
	add := func(label, value string) {
		if value != "" {
			all = append(all, fact{label, value})
		}
	}
	if status.UpdatingFrom != "" {
		add("Cluster", release(status)+", updating to "+status.Version)
	} else {
		add("Cluster", release(status))
	}
	if at := status.GatheredAt; !at.IsZero() {
		add("As of", stamp(at))
	}
	add("Operators", tally(len(t.Result.Snapshot.Operators), "healthy", t.unhealthyOperators()))
	add("Nodes", tally(len(t.Result.Snapshot.Nodes), "ready", t.unreadyNodes()))
	add("Rebooting", series(status.Rebooting, 8))
	add("Pools", t.pools())
	return all
}

func tally(total int, state string, exceptions []string) string {
	switch {
	case total == 0:
		return ""
	case len(exceptions) == 0:
		return fmt.Sprintf("%d of %d %s", total, total, state)
	}
	return fmt.Sprintf("%d of %d %s; not %s: %s", total-len(exceptions), total, state, state, series(exceptions, 8))
}

func (t telling) unhealthyOperators() []string {
	var names []string
	for _, o := range t.Result.Snapshot.Operators {
		if len(o.Unhealthy()) > 0 {
			names = append(names, o.Name)
		}
	}
	return names
}

func (t telling) unreadyNodes() []string {
	var names []string
	for _, n := range t.Result.Snapshot.Nodes {
		if !n.Conditions.Get("Ready").IsTrue() {
			names = append(names, n.Name)
		}
	}
	return names
}

func (t telling) pools() string {
	var all []string
	for _, p := range t.Result.Snapshot.Pools {
		text := fmt.Sprintf("%s %d of %d updated", p.Name, p.Updated, p.Machines)
		if p.Ready < p.Updated {
			text += fmt.Sprintf(", %d ready", p.Ready)
		}
		if p.Degraded > 0 {
			text += fmt.Sprintf(", %d degraded", p.Degraded)
		}
		if p.Paused {
			text += ", paused"
		}
		all = append(all, text)
	}
	return join("; ", all...)
}
