package triage

import (
	"time"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/release"
)

// This file keeps one regression to one UpgradeBlocker, however many bugs report it.

// original returns the bug on this tracker that the report names as this one's, or nil.
func (b blockerFeature) original() *bug.Summary {
	r := report.Report{Bugs: b.public().originals, Group: b.public().view}
	for _, reading := range b.public().readings {
		r.Sources = append(r.Sources, reading.report)
	}
	if named, ok := r.Duplicate(); ok {
		return b.otherBug(named.Key)
	}
	return nil
}

// whyCovered says why the original makes this bug no suspect of its own, or returns "".
func (b blockerFeature) whyCovered() string {
	k := b.project.Keywords
	switch original := b.original(); {
	case b.isFixedLater():
		return "its failure is fixed in a later version"
	case original == nil:
		return ""
	case original.HasKeyword(k.UpdatesBlocked):
		return "the risk is declared on its original"
	case b.standingTo(original) == release.Before:
		return "its original is fixed in a later version"
	case original.HasKeyword(k.UpgradeBlocker):
		return "its original has it"
	case b.record.Blocker.Covered:
		// Clearing the original must not make a suspect of each of its duplicates.
		return "its original stands for it"
	}
	return ""
}

// isFixedLater reports whether the fix that the report tells of is one that the cluster
// lacks. Until the team marks duplicates, a member that is closed is no group's original.
func (b blockerFeature) isFixedLater() bool {
	view := b.public().view
	_, standing := release.Fix(view.Fixed().FixedIn, b.public().lead().Status().Version)
	return view.Leads && view.Dissent == 0 && standing == release.Before
}

func (b blockerFeature) standingTo(original *bug.Summary) release.Standing {
	_, standing := release.Fix(fixedIn(original), b.public().lead().Status().Version)
	return standing
}

// sameMoment is how long bugs that are filed together may take to learn of each other.
const sameMoment = 15 * time.Minute

// yieldBlocker takes back a keyword that was added just before the bug's original came to light.
func (b blockerFeature) yieldBlocker() {
	k := b.project.Keywords
	added := b.lastAdded(k.UpgradeBlocker).At
	if !b.isOwnSuspicion() || b.now.Sub(added) > sameMoment || added.Before(b.record.JudgedUntil) {
		return
	}
	const why = "its original has it"
	if original := b.original(); original != nil && original.HasKeyword(k.UpgradeBlocker) && b.remove(k.UpgradeBlocker, why) {
		b.remove(k.ImpactRequested, why)
		b.record.Blocker.Withdrawn = true
	}
}

// handOverBlocker moves the bot's keyword from a duplicate to its original. A possible
// regression keeps its own, and so does a bug whose original could not take it.
func (b blockerFeature) handOverBlocker() {
	if b.bug.DuplicateOf == "" || !b.bug.Closed || b.bug.ClosedAt.Before(b.record.JudgedUntil) || !b.isOwnSuspicion() {
		return
	}
	chain := b.others().chain(b.bug.DuplicateOf)
	if len(chain) == 0 {
		return
	}
	k, original := b.project.Keywords, chain[len(chain)-1]
	lead := b.public().lead().Lead().Finding
	switch {
	case b.standingTo(original) == release.After || lead != nil && lead.Regression:
		b.because("%s stays, since this may be a regression of its original's fix.", k.UpgradeBlocker)
		return
	case original.Closed || original.HasKeyword(k.UpgradeBlocker):
	case !b.bug.VisibleFrom(original) && !b.isShared() || !b.inScope(original.ID):
		return
	default:
		b.request(Request{Kind: TakeBlocker, To: original.ID, At: b.now})
	}
	const why = "the bug is a duplicate, and its original stands for it"
	if b.remove(k.UpgradeBlocker, why) {
		b.remove(k.ImpactRequested, why)
	}
}

// takeOverBlocker adds the keyword that a duplicate has handed over.
func (b blockerFeature) takeOverBlocker() {
	for _, r := range b.requests(TakeBlocker) {
		wanted := !b.bug.HasKeyword(b.project.Keywords.UpgradeBlocker) && !b.blockerDeclined()
		if wanted && b.addBlocker("a duplicate of this bug had it") {
			b.record.Blocker.MovedFrom = r.From
		}
	}
}
