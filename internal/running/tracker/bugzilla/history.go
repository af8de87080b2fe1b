package bugzilla

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func (t *Tracker) activities(ctx context.Context, id string) ([]activity, error) {
	var answer struct {
		Bugs []struct{ History []activity }
	}
	if err := t.get(ctx, "bug/"+id+"/history", nil, &answer); err != nil {
		return nil, err
	}
	if len(answer.Bugs) == 0 {
		return nil, tracker.ErrGone
	}
	return answer.Bugs[0].History, nil
}

func (t *Tracker) history(activities []activity) []bug.Change {
	var changes []bug.Change
	for _, a := range activities {
		add := func(field bug.Field, from, to string) {
			changes = append(changes, bug.Change{At: a.When, By: user(a.Who), Field: field, From: from, To: to})
		}
		addKeywords := func(before, after []string) {
			for _, k := range without(before, after) {
				add(bug.Keyword, k, "")
			}
			for _, k := range without(after, before) {
				add(bug.Keyword, "", k)
			}
		}
		for _, c := range a.Changes {
			switch c.Field {
			case "keywords":
				addKeywords(splitKeywords(c.Removed), splitKeywords(c.Added))
			case "whiteboard":
				addKeywords(t.whiteboardWords(c.Removed), t.whiteboardWords(c.Added))
			case "priority":
				add(bug.Priority, orUnset(c.Removed), orUnset(c.Added))
			case "status":
				add(bug.Status, c.Removed, c.Added)
			case "component", "sub_components", "rh_sub_components":
				add(bug.Component, c.Removed, c.Added)
			case "assigned_to":
				add(bug.Assignee, assignee(c.Removed), assignee(c.Added))
			}
		}
	}
	return changes
}

// resolvedAt returns when a bug last went from open to resolved. Going on from
// RESOLVED to VERIFIED, or to another resolution, does not close it again.
func resolvedAt(activities []activity) time.Time {
	for _, a := range slices.Backward(activities) {
		for _, c := range a.Changes {
			if c.Field == "resolution" && orUnset(c.Removed) == "" {
				return a.When
			}
		}
	}
	return time.Time{}
}

func splitKeywords(list string) []string {
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}

// without returns the names that are not among the others.
func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(n string) bool { return hasName(others, n) })
}
