package triage

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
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
	CloseDuplicate Op = "duplicate"
	CloseStale     Op = "close"
)

// An Action is one write. It is stored before it is made.
type Action struct {
	// Key is the same whenever the same write is decided on.
	Key     string  `json:"key"`
	Feature Feature `json:"feature"`
	// Group ties actions together: when one is not made, the later ones are not either.
	Group string `json:"group"`
	Op    Op     `json:"op"`
	// Value is the keyword, the priority, the original's key, or the comment to edit.
	Value   string    `json:"value,omitempty"`
	Comment bug.Draft `json:"comment,omitzero"`
	Why     string    `json:"why"`
	// IfQuiet actions lapse if a person touches the bug before they are made.
	IfQuiet bool `json:"ifQuiet,omitempty"`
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
	case CloseDuplicate, CloseStale:
		b.Closed, b.ClosedAt, b.DuplicateOf = true, now, a.Value
	}
}
