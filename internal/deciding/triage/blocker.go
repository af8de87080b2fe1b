package triage

import (
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// blockerFeature keeps UpgradeBlocker true, and the impact keywords that follow
// it: a statement is requested, then proposed, and then a risk is declared.
type blockerFeature struct{ *decision }

// keepBlocker keeps UpgradeBlocker, and the impact keywords after it, true.
func (b blockerFeature) keepBlocker() {
	b.handOverBlocker()
	if !b.bug.Closed {
		b.withdrawBlocker()
		b.yieldBlocker()
		b.takeOverBlocker()
		b.addBlockerIfEarned()
		b.keepOneImpactKeyword()
		b.requestImpactIfWanted()
	}
	b.sweepTasks()
}

// blockerDeclined reports whether the keyword was ever refused or taken off,
// other than by the bot for want of evidence.
func (b blockerFeature) blockerDeclined() bool {
	return b.record.Blocker.Declined || slices.ContainsFunc(b.bug.History, func(c bug.Change) bool {
		withdrawn := b.isSelf(c.By) && b.record.Blocker.Withdrawn
		return removes(c, b.project.Keywords.UpgradeBlocker) && !withdrawn
	})
}

func (b blockerFeature) addBlockerIfEarned() {
	keyword := b.project.Keywords.UpgradeBlocker
	switch {
	case b.bug.HasKeyword(keyword):
		b.because("It has %s.", keyword)
		return
	case b.blockerDeclined():
		b.because("%s was removed or declined, so the bot will not add it.", keyword)
		return
	case b.public().scanning || b.whyQuiet() != "":
		return
	}
	switch s, trusted := b.suspect(); {
	case s.why == "":
		b.because("No cluster data shows an update that the product has stopped.")
	case b.whyCovered() != "":
		b.because("%s is not added, since %s.", keyword, b.whyCovered())
		b.record.Blocker.Covered = true
	case s.signature == "" && !b.project.UpgradeBlocker.AddWhenStalled:
		b.because("%s is only suggested: %s.", keyword, s.why)
	case s.late && !b.facts.Asked:
		b.because("%s is only suggested: its signature is newer than the scan. /retriage confirms it.", keyword)
	case trusted == nil:
		b.because("%s is only suggested: the evidence is not known to be the reporter's or the team's.", keyword)
	case b.addBlocker(s.why):
		b.record.Blocker.AddedFor, b.record.Blocker.Source = s.signature, trusted.Key
	}
}

// suspect makes the case for UpgradeBlocker from the most telling source that the
// reporter or the team gave, and returns that source. Failing that, the case is
// the verdict's, which a passer-by may have made, and the source is nil.
func (b blockerFeature) suspect() (suspicion, *Source) {
	readings := b.public().readings
	// Most bugs have no case at all, and need no permission checked.
	if !slices.ContainsFunc(readings, func(r reading) bool { return suspicionIn(r.report.Diagnosis).why != "" }) {
		return suspicion{}, nil
	}
	for _, r := range readings {
		if r.report.Failure != nil || b.trust(r.Source) != Allowed {
			continue
		}
		if s := suspicionIn(r.report.Diagnosis); s.why != "" {
			return s, &r.Source
		}
		break
	}
	return suspicionIn(b.public().lead()), nil
}

// addBlocker adds UpgradeBlocker with the keyword that goes with it.
func (b blockerFeature) addBlocker(why string) bool {
	k := b.project.Keywords
	if !b.add(k.UpgradeBlocker, why) {
		return false
	}
	if !b.everRemoved(k.Upgrades) {
		b.add(k.Upgrades, "it goes with "+k.UpgradeBlocker)
	}
	return true
}

// withdrawBlocker takes back the bot's own suspicion once its evidence has been
// deleted, restricted or rejected, unless a person has taken it up.
func (b blockerFeature) withdrawBlocker() {
	k, public := b.project.Keywords, b.public()
	if !b.isOwnSuspicion() || !public.read || public.scanning || b.stillHasEvidence() {
		return
	}
	const why = "it has no evidence from the reporter or the team any more"
	if b.remove(k.UpgradeBlocker, why) {
		b.remove(k.ImpactRequested, why)
		// A rejection is a person's word, and as final as their removing the keyword.
		b.record.Blocker.Withdrawn = len(b.record.Rejected) == 0
	}
}

// isOwnSuspicion reports whether the bot added the keyword of its own accord, and
// no person has taken it up since.
func (b blockerFeature) isOwnSuspicion() bool {
	k, added := b.project.Keywords, b.record.Blocker
	// Older records keep no trace of a keyword that was added for a stalled update.
	volunteered := added.Source != "" || added.AddedFor != "" || b.project.UpgradeBlocker.AddWhenStalled
	byBot := b.bug.HasKeyword(k.UpgradeBlocker) && b.isSelf(b.lastAdded(k.UpgradeBlocker).By)
	if !volunteered || !byBot || added.MovedFrom != "" {
		return false
	}
	commanded := slices.ContainsFunc(b.record.Commands, func(c RanCommand) bool {
		return c.Done && (c.Verb == "upgrade-blocker" || c.Verb == "impact-statement")
	})
	setByHand := slices.ContainsFunc(b.impactKeywords(), func(keyword string) bool {
		return (b.bug.HasKeyword(keyword) || b.everRemoved(keyword)) && !b.isSelf(b.lastAdded(keyword).By)
	})
	answered := b.bug.HasKeyword(k.ImpactRequested) && b.assigneeRepliedAfter(b.lastAdded(k.ImpactRequested).At)
	return !commanded && !setByHand && !answered
}

// stillHasEvidence reports whether any source may still earn the keyword, and
// records the one that does. Its author is then not checked again, since people
// leave teams.
func (b blockerFeature) stillHasEvidence() bool {
	unsure := false
	for _, src := range b.public().sources {
		if !b.supportsKeyword(src) {
			continue
		}
		if src.Key == b.record.Blocker.Source || b.trust(src) == Allowed {
			b.record.Blocker.Source = src.Key
			return true
		}
		unsure = unsure || b.trust(src) == Unknown
	}
	return unsure
}

// supportsKeyword reports whether a source makes as strong a case as the keyword was
// added for. One whose scan has expired, and cannot be made again, still does.
func (b blockerFeature) supportsKeyword(src Source) bool {
	added := b.record.Blocker
	if b.scan(src).Result == nil {
		counted := slices.Contains(b.facts.Record.Outcome.Sources, src.Key)
		return src.Key == added.Source || added.Source == "" && counted
	}
	return slices.ContainsFunc(b.public().readings, func(r reading) bool {
		s := suspicionIn(r.report.Diagnosis)
		return r.Key == src.Key && (s.signature != "" || s.why != "" && added.AddedFor == "")
	})
}

// sweepTasks are the parts of the keyword's life that time alone brings about.
func (b blockerFeature) sweepTasks() {
	if b.bug.Closed {
		b.expireBlocker()
	} else {
		b.remindAboutImpact()
	}
}

// expireBlocker clears long-closed bugs from the list of suspects, once.
func (b blockerFeature) expireBlocker() {
	const marker = "blocker/expired"
	keyword := b.project.Keywords.UpgradeBlocker
	if !b.bug.HasKeyword(keyword) {
		return
	}
	keep := b.project.UpgradeBlocker.RemoveAfter.Std()
	putBack := b.everRemoved(keyword) && b.lastAdded(keyword).At.After(b.bug.ClosedAt)
	switch {
	case b.hasSaid(marker) || putBack:
		b.because("%s was put back after the bug was closed, so it stays.", keyword)
	case b.now.Sub(b.bug.ClosedAt) < keep:
		b.because("%s stays on the closed bug until %s.", keyword, date(b.bug.ClosedAt.Add(keep)))
	case b.chosenBySweep(ExpireBlocker, b.bug.ClosedAt):
		why := "the bug has been closed since " + date(b.bug.ClosedAt)
		if b.remove(keyword, why) {
			b.sayOnce(marker, b.expiredText(), why)
		}
	}
}

func (b blockerFeature) expiredText() markup.Doc {
	const text = "Removed %s, since this bug has been closed since %s. " +
		"If it should stay among the suspects, add the keyword again: the bot removes it only once."
	return plainText(fmt.Sprintf(text, b.project.Keywords.UpgradeBlocker, date(b.bug.ClosedAt)))
}

// blockerMeaning ends each remark.
const blockerMeaning = "The keyword means suspected: it blocks no update by itself."

// blockerRemark is the report's sentence on UpgradeBlocker.
func (b blockerFeature) blockerRemark() string {
	keyword := b.project.Keywords.UpgradeBlocker
	s, _ := b.suspect()
	switch {
	case s.why == "":
		return ""
	case b.bug.HasKeyword(keyword):
		return fmt.Sprintf("%s is set: %s. %s", keyword, s.why, blockerMeaning)
	case b.blockerDeclined() || b.bug.Closed || b.whyCovered() != "":
		return ""
	case b.project.Commands.Write:
		return fmt.Sprintf("Consider %s (the team can comment /upgrade-blocker): %s. %s", keyword, s.why, blockerMeaning)
	}
	return fmt.Sprintf("Consider %s: %s. %s", keyword, s.why, blockerMeaning)
}
