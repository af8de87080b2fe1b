package triage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// rankOf returns a priority's place, from 0 for the highest, or -1.
func (d *decision) rankOf(priority string) int {
	return slices.IndexFunc(d.project.Priorities, func(p string) bool { return strings.EqualFold(p, priority) })
}

// lowerPriority returns the priority one step down, or "" to leave it as it is.
func (d *decision) lowerPriority() string {
	steps, rank := d.project.Priorities, d.rankOf(d.bug.Priority)
	if !d.facts.Tracker.Priority || rank < 0 || rank == len(steps)-1 || d.priorityIsPeoples() {
		return ""
	}
	return steps[rank+1]
}

// priorityIsPeoples reports whether someone has chosen the priority lately, or
// has ever set it after the bot did.
func (d *decision) priorityIsPeoples() bool {
	botHasSet := false
	for _, c := range d.bug.History {
		switch {
		case c.Field != bug.Priority:
		case d.isSelf(c.By):
			botHasSet = true
		case botHasSet || d.isPerson(c.By) && d.now.Sub(c.At) < d.project.Stale.After.Std():
			return true
		}
	}
	return false
}

// restorePriority undoes the bot's demotion, unless someone has set the priority since.
func (d *decision) restorePriority(why string) {
	changed := last(d.bug.History, func(c bug.Change) bool { return c.Field == bug.Priority })
	if changed == nil || !d.isSelf(changed.By) {
		return
	}
	// The history serves when the record was lost, or an earlier try was refused.
	old := cmp.Or(d.record.Stale.Priority, changed.From)
	if rank := d.rankOf(old); rank >= 0 && rank < d.rankOf(d.bug.Priority) {
		d.act(Action{Op: SetPriority, Value: old, Why: why})
	}
}
