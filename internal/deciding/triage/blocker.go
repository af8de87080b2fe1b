package triage

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// keepBlocker keeps UpgradeBlocker, and the stages after it, true.
func (d *decision) keepBlocker() {
	if !d.bug.Closed {
		d.withdrawBlocker()
		d.addBlockerIfEarned()
		d.followStages()
		d.requestImpactIfWanted()
	}
	d.blockerChores()
}

// blockerDeclined reports whether the keyword was ever taken off, or refused.
func (d *decision) blockerDeclined() bool {
	return d.record.Blocker.Declined || d.everRemoved(d.project.Keywords.UpgradeBlocker)
}

func (d *decision) addBlockerIfEarned() {
	keyword := d.project.Keywords.UpgradeBlocker
	switch s := d.suspect(); {
	case d.bug.HasKeyword(keyword):
		d.because("It has %s.", keyword)
	case d.blockerDeclined():
		d.because("%s was removed or declined, so the bot will not add it.", keyword)
	case d.open().scanning || d.whyQuiet() != "":
	case s.why == "":
		d.because("No cluster data shows an update that the product has stopped.")
	case s.signature == "" && !d.project.UpgradeBlocker.AddWhenStalled:
		d.because("%s is only suggested: %s.", keyword, s.why)
	case d.addBlocker(s.why):
		d.record.Blocker.AddedFor = s.signature
	}
}

// addBlocker adds UpgradeBlocker with the keyword that goes with it.
func (d *decision) addBlocker(why string) bool {
	k := d.project.Keywords
	if !d.add(k.UpgradeBlocker, why) {
		return false
	}
	if !d.everRemoved(k.Upgrades) {
		d.add(k.Upgrades, "it goes with "+k.UpgradeBlocker)
	}
	return true
}

// withdrawBlocker takes back the bot's own suspicion once a person has rejected
// the finding behind it, unless people have acted on the keyword since.
func (d *decision) withdrawBlocker() {
	k, signature := d.project.Keywords, d.record.Blocker.AddedFor
	if !d.wasRejected(signature) || d.open().scanning || d.suspect().signature != "" {
		return
	}
	stage := d.stage()
	untouched := stage == "" || stage == k.ImpactRequested && d.isSelf(d.lastAdded(stage).By)
	why := "a person rejected " + signature + ", for which it was added"
	if untouched && d.isSelf(d.lastAdded(k.UpgradeBlocker).By) && d.remove(k.UpgradeBlocker, why) {
		d.remove(k.ImpactRequested, why)
	}
}

// wasRejected reports whether a signature matched a public source, and was turned down.
func (d *decision) wasRejected(signature string) bool {
	return slices.ContainsFunc(d.open().sources, func(src Source) bool {
		result := d.facts.Scans[src.Key].Result
		return result != nil && slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return f.ID == signature && d.rejects(f) })
	})
}

// blockerChores are the parts of the keyword's life that time alone brings about.
func (d *decision) blockerChores() {
	if d.bug.Closed {
		d.expireBlocker()
	} else {
		d.remindAboutImpact()
	}
}

// expireBlocker clears long-closed bugs from the list of suspects, once.
func (d *decision) expireBlocker() {
	const marker = "blocker/expired"
	keyword := d.project.Keywords.UpgradeBlocker
	if !d.bug.HasKeyword(keyword) {
		return
	}
	keep := d.project.UpgradeBlocker.RemoveAfter.Std()
	putBack := d.everRemoved(keyword) && d.lastAdded(keyword).At.After(d.bug.ClosedAt)
	switch {
	case d.hasSaid(marker) || putBack:
		d.because("%s was put back after the bug was closed, so it stays.", keyword)
	case d.now.Sub(d.bug.ClosedAt) < keep:
		d.because("%s stays on the closed bug until %s.", keyword, date(d.bug.ClosedAt.Add(keep)))
	case d.due(ExpireBlocker, d.bug.ClosedAt):
		why := "the bug has been closed since " + date(d.bug.ClosedAt)
		if d.remove(keyword, why) {
			d.sayOnce(marker, d.expiredText(), why)
		}
	}
}
