package triage

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// An activity is a sign that someone cares about a bug.
type activity struct {
	at time.Time
	by bug.User
}

func (d *decision) lastActivity() time.Time {
	return d.lastActivityBut(func(activity) bool { return false })
}

// lastActivityBut returns the latest of a bug's creation, people's comments and
// attachments, their changes of status and assignee, and each removal of the
// stale keyword, leaving out those that are excused.
func (d *decision) lastActivityBut(excused func(activity) bool) time.Time {
	latest := d.bug.Created
	counts := func(at time.Time, by bug.User) bool { return at.After(latest) && !excused(activity{at, by}) }
	for _, a := range d.bug.Attachments {
		if d.isPerson(a.Author) && counts(a.Created, a.Author) {
			latest = a.Created
		}
	}
	for _, c := range d.bug.History {
		moved := (c.Field == bug.Status || c.Field == bug.Assignee) && d.isPerson(c.By)
		if (moved || removes(c, d.project.Keywords.Stale)) && counts(c.At, c.By) {
			latest = c.At
		}
	}
	// Going backwards spares parsing all but the last few comments.
	for _, c := range slices.Backward(d.bug.Comments) {
		if d.isPerson(c.Author) && counts(c.Created, c.Author) && !d.isBoilerplate(c) {
			latest = c.Created
		}
	}
	return latest
}

// questions are the commands that ask about a bug, and should not change it by asking.
var questions = []string{"/dejabug", "/dejabug help", "/dejabug explain"}

// isBoilerplate reports whether a comment holds nothing but stock phrases. One
// that also has a quotation, pasted output or other words is activity.
func (d *decision) isBoilerplate(c bug.Comment) bool {
	prose, text := markup.Prose(d.facts.Tracker.Syntax, c.Body), markup.Text(d.facts.Tracker.Syntax, c.Body)
	if filledLines(text) > filledLines(prose) {
		return false
	}
	for _, paragraph := range blankLine.Split(strings.TrimSpace(prose), -1) {
		paragraph = strings.ToLower(strings.Join(strings.Fields(paragraph), " "))
		stock := func(phrase string) bool { return strings.Contains(paragraph, strings.ToLower(phrase)) }
		if !slices.ContainsFunc(d.project.Stale.Boilerplate, stock) && !slices.Contains(questions, paragraph) {
			return false
		}
	}
	return true
}

var blankLine = regexp.MustCompile(`\n\s*\n`)

func filledLines(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return n
}
