package triage

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// An Op is a kind of write to a tracker.
type Op string

// The writes that the bot makes.
const (
	AddComment     Op = "comment"
	EditComment    Op = "edit"
	AddKeyword     Op = "add"
	RemoveKeyword  Op = "remove"
	SetPriority    Op = "priority"
	SetComponent   Op = "component"
	CloseDuplicate Op = "duplicate"
	CloseStale     Op = "close"
)

// An Action is one write. It is stored before it is made.
type Action struct {
	// Key is the same whenever the same write is decided on.
	Key     string  `json:"key"`
	Feature Feature `json:"feature"`
	// Batch ties actions together: when one is not made, the later ones are not either.
	Batch string `json:"group"`
	Op    Op     `json:"op"`
	// Value is the keyword, priority or component, the original's key, or the comment to edit.
	Value   string    `json:"value,omitempty"`
	Comment bug.Draft `json:"comment,omitzero"`
	Why     string    `json:"why"`
	// IfQuiet actions lapse if a person touches the bug before they are made.
	IfQuiet bool `json:"ifQuiet,omitempty"`
	// LessonsBefore is what to put back into Record.Lessons, should the write fail.
	LessonsBefore map[bug.Audience]string `json:"lessonsBefore,omitempty"`
	// DryRun actions belong to a feature whose writing is off.
	DryRun bool `json:"-"`
}

// String describes the action as a command, such as "add UpgradeBlocker".
func (a Action) String() string {
	switch a.Op {
	case AddComment:
		return "post a comment"
	case EditComment:
		return "update the report"
	case SetPriority:
		return "set the priority to " + a.Value
	case SetComponent:
		return "move the bug to " + a.Value
	case CloseDuplicate:
		return "close the bug as a duplicate of " + a.Value
	case CloseStale:
		return "close the bug as stale"
	default:
		return fmt.Sprintf("%s %s", a.Op, a.Value)
	}
}

// simulate changes b as the tracker will.
func (a Action) simulate(b *bug.Bug, self bug.User, now time.Time) {
	change := func(field bug.Field, from, to string) {
		b.History = append(b.History, bug.Change{At: now, By: self, Field: field, From: from, To: to})
	}
	switch a.Op {
	case AddComment:
		c := a.Comment
		b.Comments = append(b.Comments, bug.Comment{Author: self, Created: now, Body: c.Body, Audience: c.Audience, Marker: c.Marker})
	case AddKeyword:
		b.Keywords = append(b.Keywords, a.Value)
		change(bug.Keyword, "", a.Value)
	case RemoveKeyword:
		b.Keywords = slices.DeleteFunc(b.Keywords, func(k string) bool { return strings.EqualFold(k, a.Value) })
		change(bug.Keyword, a.Value, "")
	case SetPriority:
		change(bug.Priority, b.Priority, a.Value)
		b.Priority = a.Value
	case SetComponent:
		change(bug.Component, b.Component, a.Value)
		b.Components = []string{a.Value}
	case CloseDuplicate, CloseStale:
		b.Closed, b.ClosedAt, b.DuplicateOf = true, now, a.Value
	}
}

// RefusalPause is how long the bot leaves a write alone after the tracker has
// refused it, unless someone asks.
const RefusalPause = 3 * config.Day

// act adds an action to the plan, and reports whether it could.
func (d *decision) act(a Action) bool {
	a.Feature, a.Batch, a.DryRun = d.feature, d.batch, !d.mayWrite(d.feature)
	if a.Key == "" {
		a.Key = fmt.Sprintf("%s/%s/%s", a.Batch, a.Op, a.Value)
	}
	if r, ok := d.record.Refused[a.Key]; ok {
		d.becauseFor(a.Comment.Audience, "The tracker refused to %s on %s.", a, date(r.At))
		d.heldBack++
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
