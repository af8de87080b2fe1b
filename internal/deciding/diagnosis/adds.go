package diagnosis

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Adds reports whether the diagnosis tells whoever pasted its source something that
// they did not write. Data that a tool gathered was read by nobody, so it always does.
func (d Diagnosis) Adds() bool {
	return d.Result.Input.Provides().Data || slices.ContainsFunc(d.Problems, Problem.adds)
}

// adds is true of a signature's knowledge, of an error whose meaning is known, and
// of a chain that leads away from what was pasted. Each has to be the platform's.
func (p Problem) adds() bool {
	c := cmp.Or(p.Cause(), &rootcause.Cause{})
	switch {
	case p.Finding != nil && teaches(*p.Finding), c.GuidesInstall():
		return true
	case c.Explained() && slices.ContainsFunc(p.Effects, teaches):
		return true
	}
	return c.Platform && !c.Nameless() && p.Component != "" && (interprets(*c) || leadsOn(*c))
}

// progress starts a line with which a program only says how far it has got.
var progress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\W*(?:time=\S+ )?(?:level=(?:debug|info)|DEBUG?|INFO)\b`)
})

// teaches reports whether a finding says more than the words that it matched. A symptom
// does if it knows where to look, unless all that shows it is a report of progress.
func teaches(f finding.Finding) bool {
	stands := func(e finding.Evidence) bool { return !progress().MatchString(e.Text) }
	return !f.Symptom || hasOwner(f) && slices.ContainsFunc(f.Evidence, stands)
}

// evident are the reasons that say no more than the cluster's own words do.
var evident = []rootcause.Reason{
	rootcause.Unknown, rootcause.Error, rootcause.Connection, rootcause.Crash, rootcause.OutOfMemory,
	rootcause.Probe, rootcause.NodeDown,
}

func interprets(c rootcause.Cause) bool { return !slices.Contains(evident, c.Reason) }

// leadsOn reports whether a chain passes the blame to another operator, or joins separate lines to a cause.
// Two operators that fail without a word may as well share a cause that neither is to blame for.
func leadsOn(c rootcause.Cause) bool {
	isBacked := c.Error != "" || len(c.Chain)+len(c.Effects) > 2
	places := map[cluster.Place]bool{c.ErrorAt: true}
	for i, l := range c.Chain {
		places[l.Place] = true
		if isBacked && i > 0 && l.Kind == "ClusterOperator" && c.Chain[i-1].Kind != "ClusterVersion" {
			return true
		}
	}
	delete(places, cluster.Place{})
	return c.Explained() && len(c.Chain) > 1 && len(places) > 1
}
