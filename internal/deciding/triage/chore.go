package triage

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A ChoreKind is something that the bot does only when the nightly sweep has
// chosen the bug for it. That is how a night's writes stay within their cap.
type ChoreKind string

// The sweep's chores.
const (
	MarkStale     ChoreKind = "mark-stale"
	CloseStaleBug ChoreKind = "close-stale"
	RemindImpact  ChoreKind = "remind-impact"
	ExpireBlocker ChoreKind = "expire-blocker"
)

// Feature returns the feature that the chore belongs to. Each has its own cap.
func (k ChoreKind) Feature() Feature {
	if k == MarkStale || k == CloseStaleBug {
		return Stale
	}
	return UpgradeBlocker
}

func (k ChoreKind) outcome() string {
	switch k {
	case MarkStale:
		return "marked stale"
	case CloseStaleBug:
		return "closed as stale"
	case RemindImpact:
		return "given a reminder about its impact statement"
	default:
		return "taken off the list of suspected blockers"
	}
}

// A Chore is one that is due on a bug.
type Chore struct {
	Kind ChoreKind
	// Since ranks the chore: the oldest goes first.
	Since  time.Time
	DryRun bool
}

// MayGoStale reports whether a search row is worth reading in full for the
// stale chores, given a time at which the bug is known to have been active.
// When the bug was last updated says nothing: bots and boilerplate move that.
func MayGoStale(s *bug.Summary, active time.Time, p *config.Project, now time.Time) bool {
	return !s.Closed && now.Sub(active) >= p.Stale.After.Std() &&
		exemption(s, p) == "" && (p.Stale.Close || !s.HasKeyword(p.Keywords.Stale))
}

// MayNeedBlockerChore is MayGoStale for the UpgradeBlocker chores.
func MayNeedBlockerChore(s *bug.Summary, p *config.Project, now time.Time) bool {
	if s.Closed {
		return s.HasKeyword(p.Keywords.UpgradeBlocker) && now.Sub(s.ClosedAt) >= p.UpgradeBlocker.RemoveAfter.Std()
	}
	return s.HasKeyword(p.Keywords.ImpactRequested)
}

// due notes a chore for the sweep to rank, and reports whether the sweep has
// chosen it for tonight.
func (d *decision) due(kind ChoreKind, since time.Time) bool {
	for _, r := range d.record.Refused {
		// Otherwise the same old bugs would fill the list every night.
		if r.Group == d.group {
			d.because("It is due to be %s, but the tracker has lately refused a change.", kind.outcome())
			return false
		}
	}
	d.plan.Chores = append(d.plan.Chores, Chore{Kind: kind, Since: since, DryRun: !d.mayWrite(d.feature)})
	listed := slices.Contains(d.lifecycle().Listed, kind)
	if !listed {
		d.because("It is due to be %s, once a nightly sweep picks it.", kind.outcome())
	}
	return listed
}
