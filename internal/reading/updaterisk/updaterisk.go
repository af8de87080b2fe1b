// Package updaterisk tells which risks OpenShift has declared for a cluster's
// update. The data is the cluster's own ClusterVersion and, if it is configured, the
// blocked-edges folder of openshift/cincinnati-graph-data.
// A risk is context for a triager, and is never evidence that it has come true.
package updaterisk

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// architectures are the suffixes that the update service gives to versions.
var architectures = []string{"amd64", "arm64", "multi", "ppc64le", "s390x"}

// A Set is the declared risks of all updates. It is safe for concurrent use.
type Set struct {
	// Skipped lists the files that could not be understood.
	Skipped []finding.Skip

	byTarget map[string][]edge
}

// An edge is a risk of updating to one version.
type edge struct {
	from *regexp.Regexp
	// architecture is empty for all of them.
	architecture string
	risk         finding.UpdateRisk
}

// For returns the risks of the update that c is in or has just finished, once for
// each name, with the certain ones first. A nil Set has none.
func (s *Set) For(c cluster.Status) []finding.UpdateRisk {
	from, _, _ := strings.Cut(cmp.Or(c.UpdatingFrom, c.UpdatedFrom), "+")
	to, _, _ := strings.Cut(c.Version, "+")
	if s == nil || from == "" {
		return nil
	}
	byName := map[string]finding.UpdateRisk{}
	for _, e := range s.byTarget[to] {
		n := e.architecturesAffected(from)
		if n == 0 || byName[e.risk.Name].Always {
			continue
		}
		// A scan does not learn the cluster's architecture.
		e.risk.Always = e.risk.Always && n == len(architectures)
		byName[e.risk.Name] = e.risk
	}
	var certain, possible []finding.UpdateRisk
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if risk := byName[name]; risk.Always {
			certain = append(certain, risk)
		} else {
			possible = append(possible, risk)
		}
	}
	return append(certain, possible...)
}

// architecturesAffected matches as the update service does: anywhere in a version
// that ends in "+architecture". Patterns use that "+" to tell 4.14.1 from 4.14.10.
func (e edge) architecturesAffected(from string) (n int) {
	for _, architecture := range architectures {
		if (e.architecture == "" || e.architecture == architecture) && e.from.MatchString(from+"+"+architecture) {
			n++
		}
	}
	return n
}
