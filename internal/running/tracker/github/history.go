package github

import (
	"cmp"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// swapWithin is how close one person's events on priority labels must be to
// count as one change. Swapping a label is two events, in either order.
const swapWithin = 10 * time.Second

// history turns an issue's events into changes.
func history(events []*gh.IssueEvent, p *config.Project) []bug.Change {
	r := replay{priorities: p.Priorities}
	component := func(label string) string { return cmp.Or(components(p.GitHub.ComponentLabel, label)...) }
	for _, e := range events {
		// In an assignment, the actor can be the assignee.
		c := bug.Change{At: e.GetCreatedAt().Time, By: user(cmp.Or(e.Assigner, e.Actor))}
		switch e.GetEvent() {
		case "labeled":
			c.Field, c.To = bug.Keyword, e.GetLabel().GetName()
		case "unlabeled":
			c.Field, c.From = bug.Keyword, e.GetLabel().GetName()
		case "assigned":
			c.Field, c.To = bug.Assignee, e.GetAssignee().GetLogin()
		case "unassigned":
			c.Field, c.From = bug.Assignee, e.GetAssignee().GetLogin()
		case "closed":
			c.Field, c.From, c.To = bug.Status, stateOpen, stateClosed
		case "reopened":
			c.Field, c.From, c.To = bug.Status, stateClosed, stateOpen
		default:
			continue
		}
		switch isLabel := c.Field == bug.Keyword; {
		case isLabel && hasName(p.Priorities, c.From+c.To):
			r.reprioritize(c)
			continue
		case isLabel && component(c.From+c.To) != "":
			c.Field, c.From, c.To = bug.Component, component(c.From), component(c.To)
		}
		r.changes = append(r.changes, c)
	}
	return r.changes
}

// A replay follows an issue's priority labels through its events.
type replay struct {
	priorities []string
	held       []string
	changes    []bug.Change
	// half is an event that the next may complete to a swap, and halfAt is where
	// its change is.
	half   *bug.Change
	halfAt int
}

// reprioritize records a label's change as one of priority. It does so even when
// a higher label hides the effect, since a person has still had their say.
func (r *replay) reprioritize(label bug.Change) {
	c := bug.Change{At: label.At, By: label.By, Field: bug.Priority}
	c.From = highest(r.priorities, append(slices.Clone(r.held), label.From))
	r.held = slices.DeleteFunc(r.held, func(l string) bool { return strings.EqualFold(l, label.From) })
	if label.To != "" {
		r.held = append(r.held, label.To)
	}
	c.To = highest(r.priorities, r.held)

	if r.half != nil && swaps(*r.half, label) {
		first := &r.changes[r.halfAt]
		first.From, first.To, r.half = cmp.Or(first.From, label.From), c.To, nil
		return
	}
	r.half, r.halfAt = &label, len(r.changes)
	r.changes = append(r.changes, c)
}

// swaps reports whether two events are one person replacing a label with another.
func swaps(a, b bug.Change) bool {
	removed, added := cmp.Or(a.From, b.From), cmp.Or(a.To, b.To)
	return removed != "" && added != "" && removed != added && a.By == b.By && b.At.Sub(a.At) <= swapWithin
}

// highest returns the first of the priorities that is among the labels, or "".
func highest(priorities, labels []string) string {
	for _, p := range priorities {
		if hasName(labels, p) {
			return p
		}
	}
	return ""
}

// hasName compares as GitHub compares labels and logins: in any letter case.
func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

func labelNames(labels []*gh.Label) []string {
	var names []string
	for _, l := range labels {
		names = append(names, l.GetName())
	}
	return names
}
