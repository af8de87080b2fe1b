package triage

import (
	"fmt"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// keepStale keeps the stale keyword true: on quiet bugs, and off living ones.
func (d *decision) keepStale() {
	if d.bug.Closed {
		d.because("The bug is closed.")
		return
	}
	exempt := d.staleExemption()
	d.reviveIfDue(exempt)

	quietSince := d.lastActivity()
	d.plan.LastActivity = quietSince
	switch {
	case d.record.Muted:
	case exempt != "":
		d.because("It cannot go stale: %s.", exempt)
	case d.now.Sub(quietSince) < d.project.Stale.After.Std():
		d.because("It was last active on %s, less than %s ago.", date(quietSince), days(d.project.Stale.After.Std()))
	case !d.bug.HasKeyword(d.project.Keywords.Stale):
		if d.due(MarkStale, quietSince) {
			d.markStale(quietSince)
		}
	default:
		d.closeIfWarned(quietSince)
	}
}

func (d *decision) markStale(quietSince time.Time) {
	why := "no activity since " + date(quietSince)
	defer d.onlyIfQuiet(len(d.plan.Actions))
	if !d.add(d.project.Keywords.Stale, why) {
		return
	}
	d.record.Stale = StaleMark{Since: quietSince}
	if d.waitsOnTeam() {
		d.postNotice(staleNotice{team: true}, why+", and it waits on the team")
		return
	}
	lower := d.lowerPriority()
	d.postNotice(staleNotice{lower: lower, closing: d.project.Stale.Close}, why)
	old := d.bug.Priority
	if lower != "" && d.act(Action{Op: SetPriority, Value: lower, Why: why}) {
		d.record.Stale.Priority = old
	}
}

func (d *decision) postNotice(n staleNotice, why string) {
	var marker string
	// A bot that lost its record finds the first numbers taken.
	for marker == "" || d.ownComment(marker) != nil {
		d.record.Notices++
		marker = fmt.Sprintf("stale/%d", d.record.Notices)
	}
	if d.say(marker, bug.Open, d.noticeText(n), why) && n.closing {
		d.record.Stale.Warning = marker
	}
}

// closeIfWarned takes a stale bug the rest of the way, where the project wants that.
func (d *decision) closeIfWarned(quietSince time.Time) {
	stale := d.project.Stale
	why := "no activity since " + date(quietSince)
	defer d.onlyIfQuiet(len(d.plan.Actions))

	switch warning := d.standingWarning(quietSince); {
	case !stale.Close:
		d.because("It is stale, with %s. This project does not close stale bugs.", why)
	case d.waitsOnTeam():
		d.because("It is stale, but it waits on the team, so it stays open.")
		d.plan.Resting = true
	case warning == nil:
		if d.due(MarkStale, quietSince) {
			d.postNotice(staleNotice{closing: true}, why+", and no warning yet")
		}
	case d.now.Sub(warning.Created) < stale.CloseAfter.Std():
		d.because("It is stale, and may be closed from %s.", date(warning.Created.Add(stale.CloseAfter.Std())))
	case d.due(CloseStaleBug, quietSince):
		why += ", and warned on " + date(warning.Created)
		marker := warning.Marker + "/closed"
		if d.act(Action{Op: CloseStale, Why: why}) {
			d.say(marker, bug.Open, d.closeText(), why)
		}
	}
}

// standingWarning returns the notice that said the bug would be closed, unless
// the bug has been active, or closed and reopened, since.
func (d *decision) standingWarning(quietSince time.Time) *bug.Comment {
	if d.record.Stale.Warning == "" {
		return nil
	}
	warning := d.ownComment(d.record.Stale.Warning)
	if warning == nil || warning.Created.Before(quietSince) || d.statusChangedAfter(warning.Created) {
		return nil
	}
	return warning
}
