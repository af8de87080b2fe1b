package diagnosis

import (
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// Adds reports whether the diagnosis tells whoever pasted its source something that
// they did not write. Data that a tool gathered was read by nobody, so it always does.
func (d Diagnosis) Adds() bool {
	return d.Result.Input.Provides().Data || slices.ContainsFunc(d.Problems, Problem.adds)
}

// adds is true of a signature's knowledge, of an error whose meaning is known, and
// of a chain that leads away from what was pasted. Each has to be the platform's.
func (p Problem) adds() bool {
	c := p.Cause()
	if p.Finding != nil || slices.ContainsFunc(p.Effects, hasOwner) || c.GuidesInstall() {
		return true
	}
	return c.Platform && !c.Nameless() && p.Component != "" && (interprets(*c) || leadsOn(*c))
}

// evident are the reasons that say no more than the cluster's own words do.
var evident = []rootcause.Reason{
	rootcause.Unknown, rootcause.Error, rootcause.Connection, rootcause.Crash, rootcause.OutOfMemory,
	rootcause.Probe, rootcause.NodeDown,
}

func interprets(c rootcause.Cause) bool { return !slices.Contains(evident, c.Reason) }

// leadsOn reports whether a chain passes the blame to another operator, or joins separate lines to a cause.
func leadsOn(c rootcause.Cause) bool {
	places := map[cluster.Place]bool{c.ErrorAt: true}
	for i, l := range c.Chain {
		if places[l.Place] = true; i > 0 && l.Kind == "ClusterOperator" && c.Chain[i-1].Kind != "ClusterVersion" {
			return true
		}
	}
	delete(places, cluster.Place{})
	return c.Explained() && len(c.Chain) > 1 && len(places) > 1
}
