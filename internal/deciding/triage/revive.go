package triage

import (
	"time"
)

// markingGrace is how long the person who marks a bug stale can go on to explain
// why, without that reviving it.
const markingGrace = time.Hour

// reviveIfDue undoes a marking that is no longer true.
func (d *decision) reviveIfDue(exempt string) {
	keyword := d.project.Keywords.Stale
	if !d.bug.HasKeyword(keyword) {
		d.unmark(keyword + " was removed")
		return
	}
	mark := d.currentMark()
	explaining := func(a activity) bool {
		return mark.By != "" && a.by.ID == mark.By && a.at.Sub(mark.Since) < markingGrace
	}
	switch {
	case d.record.Muted && !d.isSelf(d.lastAdded(keyword).By):
		// A muted bot undoes only what it did itself.
	case d.lastActivityBut(explaining).After(mark.Since):
		d.unmark("the bug is active again")
	case exempt != "" && mark.By == "":
		d.unmark(exempt)
	}
}

// currentMark describes the marking of a bug that has the stale keyword.
func (d *decision) currentMark() StaleMark {
	mark := d.record.Stale
	if added := d.lastAdded(d.project.Keywords.Stale); !d.isSelf(added.By) {
		mark.Since, mark.By = added.At, added.By.ID
	} else if mark.Since.IsZero() {
		mark.Since = added.At
	}
	return mark
}

// unmark removes the stale keyword, and what went with it.
func (d *decision) unmark(why string) {
	if d.remove(d.project.Keywords.Stale, why) {
		d.restorePriority(why)
		d.record.Stale = StaleMark{}
	}
}
