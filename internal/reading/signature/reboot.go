package signature

import (
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// setAsidePassing returns the matches that a planned reboot does not account for.
func (v *Verdict) setAsidePassing(matches []*match) []*match {
	elsewhere := func(node string) bool {
		return !slices.ContainsFunc(v.Cluster.Rebooting, func(rebooting string) bool { return shortName(rebooting) == node })
	}
	var lasting []*match
	for _, m := range matches {
		if m.Transient && v.Cluster.CameWithReboot(gather.Earliest(m.began, m.logged)) && !slices.ContainsFunc(m.subjects("node"), elsewhere) {
			v.passing = append(v.passing, m)
		} else {
			lasting = append(lasting, m)
		}
	}
	return lasting
}

// comesWithReboot reports whether a condition began with a planned reboot, and is
// one that a transient signature would account for. Any other is news.
func (v *Verdict) comesWithReboot(c finding.Condition) bool {
	if !v.Cluster.CameWithReboot(c.Since) {
		return false
	}
	covers := func(e effect) bool { return e.covers(c.Operator, c.Message) }
	for _, s := range v.catalogue.all {
		if s.Transient && slices.ContainsFunc(s.signature().Affects, covers) {
			return true
		}
	}
	return slices.ContainsFunc(v.passing, func(m *match) bool { return m.matched(c.Operator, "") })
}
