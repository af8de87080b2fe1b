package triage

import (
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// refusalPause is how long the bot leaves a write alone after the tracker has
// refused it, unless someone asks.
const refusalPause = 3 * config.Day

// act adds an action to the plan, and reports whether it could.
func (d *decision) act(a Action) bool {
	a.Feature, a.Group, a.DryRun = d.feature, d.group, !d.mayWrite(d.feature)
	if a.Key == "" {
		a.Key = fmt.Sprintf("%s/%s/%s", a.Group, a.Op, a.Value)
	}
	if r, ok := d.record.Refused[a.Key]; ok {
		d.confide(a.Comment.Audience, "The tracker refused to %s on %s.", a, date(r.At))
		return false
	}
	d.plan.Actions = append(d.plan.Actions, a)
	a.simulate(&d.bug, d.facts.Self, d.now)
	return true
}

// add gives the bug a keyword, and reports whether it then has it.
func (d *decision) add(keyword, why string) bool {
	return d.bug.HasKeyword(keyword) || d.act(Action{Op: AddKeyword, Value: keyword, Why: why})
}

// remove takes a keyword off the bug, and reports whether it is then gone.
func (d *decision) remove(keyword, why string) bool {
	return !d.bug.HasKeyword(keyword) || d.act(Action{Op: RemoveKeyword, Value: keyword, Why: why})
}

// say posts a comment, unless the bug already has one with that marker.
func (d *decision) say(marker string, audience bug.Audience, doc markup.Doc, why string) bool {
	if d.ownComment(marker) != nil {
		return true
	}
	return d.act(Action{Op: AddComment, Key: marker, Why: why, Comment: bug.Draft{Marker: marker, Body: d.render(doc), Audience: audience}})
}

// sayOnce is say for a public comment that stays said, even if someone deletes it.
func (d *decision) sayOnce(marker string, doc markup.Doc, why string) {
	if !d.hasSaid(marker) && d.say(marker, bug.Open, doc, why) {
		d.record.Said = append(d.record.Said, marker)
	}
}

func (d *decision) hasSaid(marker string) bool {
	return slices.Contains(d.record.Said, marker) || d.ownComment(marker) != nil
}

func (d *decision) render(doc markup.Doc) string {
	return doc.Render(d.facts.Tracker.Syntax, d.facts.Tracker.CommentLimit)
}

// onlyIfQuiet makes the actions from the given index on lapse if a person
// touches the bug before they are made.
func (d *decision) onlyIfQuiet(from int) {
	for i := range d.plan.Actions[from:] {
		d.plan.Actions[from+i].IfQuiet = true
	}
}
