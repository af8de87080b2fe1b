package triage

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A SweepTaskKind is something that the bot does only when the nightly sweep has
// chosen the bug for it. That is how one sweep's writes stay within their cap.
type SweepTaskKind string

// The sweep's tasks.
const (
	MarkStale     SweepTaskKind = "mark-stale"
	CloseStaleBug SweepTaskKind = "close-stale"
	RemindImpact  SweepTaskKind = "remind-impact"
	ExpireBlocker SweepTaskKind = "expire-blocker"
)

// Feature returns the feature that the task belongs to. Each has its own cap.
func (k SweepTaskKind) Feature() Feature {
	if k == MarkStale || k == CloseStaleBug {
		return Stale
	}
	return UpgradeBlocker
}

func (k SweepTaskKind) outcome() string {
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

// A SweepTask is one that is due on a bug.
type SweepTask struct {
	Kind SweepTaskKind
	// Since ranks the task: the oldest goes first.
	Since  time.Time
	DryRun bool
}

// MayGoStale reports whether a search row is worth reading in full for the
// stale tasks, given a time at which the bug is known to have been active.
// When the bug was last updated says nothing: bots and boilerplate move that.
func MayGoStale(s *bug.Summary, active time.Time, p *config.Project, now time.Time) bool {
	return !s.Closed && now.Sub(active) >= p.Stale.After.Std() &&
		exemption(s, p) == "" && (p.Stale.Close || !s.HasKeyword(p.Keywords.Stale))
}

// MayNeedBlockerTask is MayGoStale for the UpgradeBlocker tasks.
func MayNeedBlockerTask(s *bug.Summary, p *config.Project, now time.Time) bool {
	if s.Closed {
		return s.HasKeyword(p.Keywords.UpgradeBlocker) && now.Sub(s.ClosedAt) >= p.UpgradeBlocker.RemoveAfter.Std()
	}
	return s.HasKeyword(p.Keywords.ImpactRequested)
}

// chosenBySweep notes a task for the sweep to rank, and reports whether the sweep has
// chosen it.
func (d *decision) chosenBySweep(kind SweepTaskKind, since time.Time) bool {
	for _, r := range d.record.Refused {
		// Otherwise the same old bugs would fill the list every night.
		if r.Batch == d.batch {
			d.because("It is due to be %s, but the tracker has lately refused a change.", kind.outcome())
			return false
		}
	}
	d.plan.SweepTasks = append(d.plan.SweepTasks, SweepTask{Kind: kind, Since: since, DryRun: !d.mayWrite(d.feature)})
	listed := slices.Contains(d.sweepFacts().Chosen, kind)
	if !listed {
		d.because("It is due to be %s, once a nightly sweep picks it.", kind.outcome())
	}
	return listed
}
