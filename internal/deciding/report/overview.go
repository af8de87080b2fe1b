package report

import (
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// conclusion is the headline for a reader who asked, and so is answered even
// when nothing is wrong.
func (d diagnosis) conclusion() string {
	switch {
	case d.verdict != nothing:
		return plain(d.headline())
	case d.complaint() != "":
		return "No known problem matches, but " + d.complaint() + "."
	case d.Partial != "":
		return "No known problem matches the part that could be read."
	case len(d.Cluster.Rebooting) > 0:
		return "No known problem matches, and a planned reboot is under way."
	case d.allHealthy():
		return "No known problem matches, and every operator is healthy."
	}
	return "No known problem matches."
}

// A tone is the color of a conclusion. Its value is a class in the page's style.
type tone string

const (
	calm   tone = "good"
	unsure tone = "wary"
	grave  tone = "bad"
)

func (d diagnosis) tone() tone {
	switch {
	case d.lead != nil && d.lead.Confidence == finding.Confirmed:
		return grave
	case d.allHealthy():
		return calm
	}
	return unsure
}

func (d diagnosis) allHealthy() bool {
	return d.verdict == nothing && d.Partial == "" && len(d.State.Operators) > 0 && len(d.unhealthyOperators())+len(d.Complaints) == 0
}

// A fact is one row of the overview that opens a full report.
type fact struct{ Label, Value string }

func (d diagnosis) facts(name string) []fact {
	all := []fact{{"Input", join(": ", name, inputNoun(d.Input))}}
	add := func(label, value string) {
		if value != "" {
			all = append(all, fact{label, value})
		}
	}
	if d.Cluster.UpdatingFrom != "" {
		add("Cluster", release(d.Cluster)+", updating to "+d.Cluster.Version)
	} else {
		add("Cluster", release(d.Cluster))
	}
	if at := d.Cluster.GatheredAt; !at.IsZero() {
		add("As of", stamp(at))
	}
	add("Operators", tally(len(d.State.Operators), "healthy", d.unhealthyOperators()))
	add("Nodes", tally(len(d.State.Nodes), "ready", d.unreadyNodes()))
	add("Rebooting", series(d.Cluster.Rebooting, 8))
	add("Pools", d.pools())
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

func (d diagnosis) unhealthyOperators() []string {
	var names []string
	for _, o := range d.State.Operators {
		if o.Degraded || !o.Available {
			names = append(names, o.Name)
		}
	}
	return names
}

func (d diagnosis) unreadyNodes() []string {
	var names []string
	for _, n := range d.State.Nodes {
		if !n.Ready {
			names = append(names, n.Name)
		}
	}
	return names
}

func (d diagnosis) pools() string {
	var all []string
	for _, p := range d.State.Pools {
		text := fmt.Sprintf("%s %d of %d updated", p.Name, p.Updated, p.Machines)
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

// traits are the few words that classify a finding.
func traits(f *finding.Finding) []string {
	return slices.DeleteFunc([]string{f.ID, string(f.Confidence), blocksNote(f.Blocks)}, isEmpty)
}

// caveats are the sentences that say how far a full report can be trusted.
func (d diagnosis) caveats() []string {
	var all []string
	if doubt := d.doubt(); doubt != "" {
		all = append(all, "The verdict is only possible. "+doubt)
	}
	for _, note := range slices.Concat(shortfalls(d.Result), remarks(d.Result)) {
		all = append(all, "The input "+note)
	}
	return all
}

func skipNote(s finding.Skip) string {
	if s.Signature != "" {
		return sentence("Signature " + s.Signature + " was skipped: " + s.Why)
	}
	return sentence("Could not read " + join(": ", s.File, s.Why))
}
