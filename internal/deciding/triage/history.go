package triage

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

func (d *decision) isSelf(u bug.User) bool { return strings.EqualFold(u.ID, d.facts.Self.ID) }

func (d *decision) isPerson(u bug.User) bool {
	return !u.Bot && !d.isSelf(u) && !containsFold(d.project.Bots, u.ID)
}

// ownComment returns the bot's newest comment with the marker, or nil.
func (d *decision) ownComment(marker string) *bug.Comment {
	return last(d.bug.Comments, func(c bug.Comment) bool { return c.Marker == marker && d.isSelf(c.Author) })
}

// lastAdded returns the change that last gave the bug a keyword. One that the
// bug was filed with counts as added by its reporter.
func (d *decision) lastAdded(keyword string) bug.Change {
	if c := last(d.bug.History, func(c bug.Change) bool { return adds(c, keyword) }); c != nil {
		return *c
	}
	return bug.Change{At: d.bug.Created, By: d.bug.Reporter, Field: bug.Keyword, To: keyword}
}

// everRemoved reports whether anyone has taken the keyword off the bug.
func (d *decision) everRemoved(keyword string) bool {
	return slices.ContainsFunc(d.bug.History, func(c bug.Change) bool { return removes(c, keyword) })
}

func (d *decision) statusChangedAfter(t time.Time) bool {
	return slices.ContainsFunc(d.bug.History, func(c bug.Change) bool { return c.Field == bug.Status && c.At.After(t) })
}

func adds(c bug.Change, keyword string) bool {
	return c.Field == bug.Keyword && strings.EqualFold(c.To, keyword)
}

func removes(c bug.Change, keyword string) bool {
	return c.Field == bug.Keyword && strings.EqualFold(c.From, keyword)
}

// last returns the last element that matches, or nil.
func last[T any](list []T, match func(T) bool) *T {
	for i, v := range slices.Backward(list) {
		if match(v) {
			return &list[i]
		}
	}
	return nil
}

func containsFold(list []string, s string) bool {
	return slices.ContainsFunc(list, func(e string) bool { return strings.EqualFold(e, s) })
}
