package diagnosis

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// Adds reports whether the diagnosis tells whoever pasted its source something that
// they did not write. Data that a tool gathered was read by nobody, so it always does.
func (d Diagnosis) Adds() bool {
	return d.Result.Input.Provides().Data || slices.ContainsFunc(d.Problems, Problem.adds)
}

// adds is true of a signature's knowledge, and of a chain that joins separate lines.
func (p Problem) adds() bool {
	if p.Finding != nil {
		return true
	}
	c := p.Cause()
	if c.GuidesInstall() {
		return true
	}
	places := map[cluster.Place]bool{c.ErrorAt: true}
	for _, l := range c.Chain {
		places[l.Place] = true
	}
	delete(places, cluster.Place{})
	return p.Verdict() == Traced && len(c.Chain) > 1 && len(places) > 1
}
