package triage

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// exemption says what in a search row keeps a bug from going stale, or returns "".
func exemption(s *bug.Summary, p *config.Project) string {
	for _, keyword := range []string{p.Keywords.Frozen, p.Keywords.UpgradeBlocker} {
		if s.HasKeyword(keyword) {
			return "it has " + keyword
		}
	}
	if matchRules(p.FixPosted, s) != "" {
		return "a fix is posted"
	}
	return matchRules(p.Stale.Exempt, s)
}

func (d *decision) staleExemption() string {
	if why := exemption(&d.bug.Summary, d.project); why != "" {
		return why
	}
	if seen := d.lifecycle().LastSighting; d.now.Sub(seen) < d.project.Stale.After.Std() {
		return "its failure was confirmed in another report on " + date(seen)
	}
	return ""
}

// waitsOnTeam reports whether the bug has a must-gather and nobody outside the
// team owes an answer. Its silence is then no fault of the reporter's.
func (d *decision) waitsOnTeam() bool {
	asked := slices.ContainsFunc(d.bug.NeedInfo, func(u bug.User) bool { return u.ID != d.bug.Assignee.ID })
	if asked || matchRules(d.project.NeedInfo, &d.bug.Summary) != "" {
		return false
	}
	return slices.ContainsFunc(d.sources(), func(src Source) bool {
		if src.Kind != Archive {
			return false
		}
		// A link that only the bot cannot follow is still of use to a person.
		useless := []finding.Cause{finding.DeadLink, finding.NotArchive, finding.Unreadable}
		failure := d.scan(src).shortcoming()
		return failure == nil || !slices.Contains(useless, failure.Cause)
	})
}
