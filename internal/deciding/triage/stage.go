package triage

import (
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// stages returns the keywords that follow UpgradeBlocker, earliest first.
func (d *decision) stages() []string {
	k := d.project.Keywords
	return []string{k.ImpactRequested, k.ImpactProposed, k.UpdatesBlocked}
}

// stage returns the bug's stage keyword, or "". Of several, the one that was
// added last holds, since that is how a person sends a bug back a stage.
func (d *decision) stage() string {
	var current string
	for _, stage := range d.stages() {
		if d.bug.HasKeyword(stage) && (current == "" || !d.addedLater(current, stage)) {
			current = stage
		}
	}
	return current
}

// addedLater reports whether keyword a was added after b, in a separate edit.
func (d *decision) addedLater(a, b string) bool {
	addA, addB := d.lastAdded(a), d.lastAdded(b)
	if addA.At.Equal(addB.At) && addA.By == addB.By {
		return false
	}
	return slices.Index(d.bug.History, addA) > slices.Index(d.bug.History, addB)
}

// followStages leaves one stage keyword, with the keywords that it implies.
func (d *decision) followStages() {
	stage := d.stage()
	if stage == "" || d.lastAdded(stage).At.Before(d.project.Start) {
		return
	}
	for _, other := range d.stages() {
		if other != stage {
			d.remove(other, "the bug is now at "+stage)
		}
	}
	if d.bug.HasKeyword(d.project.Keywords.UpgradeBlocker) || !d.blockerDeclined() {
		d.addBlocker(stage + " implies it")
	}
}

// inherited reports whether a clone has a keyword only because its parent had it.
// The questions that go with the keyword are the parent's to answer.
func (d *decision) inherited(keyword string) bool {
	return d.bug.ClonedFrom != "" && !slices.ContainsFunc(d.bug.History, func(c bug.Change) bool { return adds(c, keyword) })
}

// requestImpactIfWanted asks about each new suspect, where the project wants that.
func (d *decision) requestImpactIfWanted() {
	k := d.project.Keywords
	begun := d.stage() != "" || slices.ContainsFunc(d.stages(), d.everRemoved)
	if !d.project.UpgradeBlocker.RequestImpact || !d.bug.HasKeyword(k.UpgradeBlocker) || begun ||
		d.open().scanning || d.lastAdded(k.UpgradeBlocker).At.Before(d.project.Start) || d.inherited(k.UpgradeBlocker) {
		return
	}
	why := "the bug is a suspected blocker"
	if d.add(k.ImpactRequested, why) && d.addBlocker(why) {
		d.say("impact/request", bug.Open, d.impactText(), why)
	}
}

// remindAboutImpact nudges the assignee once about each unanswered request.
func (d *decision) remindAboutImpact() {
	k := d.project.Keywords
	if d.stage() != k.ImpactRequested || !d.bug.HasKeyword(k.UpgradeBlocker) || d.inherited(k.ImpactRequested) {
		return
	}
	asked := d.lastAdded(k.ImpactRequested).At
	marker := fmt.Sprintf("impact/reminder/%d", asked.Unix())
	answered := slices.ContainsFunc(d.bug.Comments, func(c bug.Comment) bool {
		return c.Created.After(asked) && c.Author.ID == d.bug.Assignee.ID && !d.isBoilerplate(c)
	})
	switch wait := d.project.UpgradeBlocker.RemindAfter.Std(); {
	case answered:
		d.because("The assignee has replied since the impact statement was requested.")
	case d.hasSaid(marker):
		d.because("The one reminder about the impact statement has been sent.")
	case d.now.Sub(asked) < wait:
		d.because("A reminder about the impact statement is due on %s.", date(asked.Add(wait)))
	case d.due(RemindImpact, asked):
		defer d.onlyIfQuiet(len(d.plan.Actions))
		d.sayOnce(marker, d.reminderText(asked), "no impact statement since "+date(asked))
	}
}
