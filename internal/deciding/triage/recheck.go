package triage

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A Baseline tells whether people have touched a bug since a plan was made. It
// holds no time, since the tracker's clock is not the bot's.
type Baseline struct {
	// Posts is a digest of people's comments and attachments, and their audiences.
	Posts string `json:"posts"`
	// Changes is the length of the history.
	Changes int `json:"changes"`
}

func baseline(d *decision) Baseline {
	b := d.facts.Bug
	posts := []string{string(b.Audience)}
	for _, c := range b.Comments {
		if d.isPerson(c.Author) {
			posts = append(posts, c.ID, string(c.Audience))
		}
	}
	for _, a := range b.Attachments {
		posts = append(posts, a.ID, string(a.Audience))
	}
	return Baseline{digest(posts...), len(b.History)}
}

// A Progress is the state of a stored action.
type Progress string

// The states of an action.
const (
	Pending Progress = "pending"
	Done    Progress = "done"
	// Refused actions were declined by the tracker.
	Refused Progress = "refused"
	// Dropped actions were overtaken by a person or by the configuration, or
	// followed one that was not made.
	Dropped Progress = "dropped"
)

// Recheck says what has become of an action that an earlier look planned at the
// given baseline, and then lost track of.
func Recheck(a Action, planned Baseline, f *Facts, p *config.Project) Progress {
	d := newDecision(f, p, time.Time{})
	switch {
	case a.isMade(d):
		return Done
	case overtaken(d, a, planned) || !d.mayWrite(a.Feature):
		return Dropped
	}
	return Pending
}

// isMade reports whether the bug is as the action would leave it.
func (a Action) isMade(d *decision) bool {
	switch a.Op {
	case AddComment:
		return d.ownComment(a.Comment.Marker) != nil
	case AddKeyword, RemoveKeyword:
		return d.bug.HasKeyword(a.Value) == (a.Op == AddKeyword)
	case SetPriority:
		return strings.EqualFold(d.bug.Priority, a.Value)
	case SetComponent:
		return len(d.bug.Components) == 1 && strings.EqualFold(d.bug.Components[0], a.Value)
	case CloseDuplicate:
		return d.bug.DuplicateOf != ""
	case CloseStale:
		return d.bug.Closed
	default:
		// Trackers rewrite the markup that they store, and an edit can be repeated.
		return false
	}
}

func overtaken(d *decision, a Action, planned Baseline) bool {
	if a.Op == EditComment && !slices.ContainsFunc(d.bug.Comments, func(c bug.Comment) bool { return c.ID == a.Value && c.Audience == a.Comment.Audience }) {
		return true
	}
	since := d.bug.History[min(planned.Changes, len(d.bug.History)):]
	changed := slices.ContainsFunc(since, func(c bug.Change) bool { return !d.isSelf(c.By) && (a.IfQuiet || a.touches(c)) })
	return changed || a.IfQuiet && baseline(d).Posts != planned.Posts
}

// touches reports whether c changed what the action would change.
func (a Action) touches(c bug.Change) bool {
	switch a.Op {
	case AddKeyword, RemoveKeyword:
		return adds(c, a.Value) || removes(c, a.Value)
	case SetPriority:
		return c.Field == bug.Priority
	case SetComponent:
		return c.Field == bug.Component
	case CloseDuplicate, CloseStale:
		return c.Field == bug.Status
	default:
		return false
	}
}
