package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A marker is an HTML comment at the end of a body, which GitHub does not show.
const (
	markerStart  = "\n\n<!-- dejabug:"
	markerEnd    = " -->"
	commentLimit = 65536 - len(markerStart) - 100 - len(markerEnd)
)

// markerPattern allows for the line ends that an edit in a browser leaves.
var markerPattern = regexp.MustCompile(`(?:\r?\n){2}<!-- dejabug:([a-z0-9/.-]{0,100}) -->\s*$`)

func unmark(text string) (body, marker string) {
	if !strings.Contains(text, strings.TrimSpace(markerStart)) {
		return text, "" // The pattern is slow on a long log.
	}
	if m := markerPattern.FindStringSubmatch(text); m != nil {
		return strings.TrimSuffix(text, m[0]), m[1]
	}
	return text, ""
}

// mark adds even an empty marker, so that a body cannot supply its own.
func mark(d bug.Draft) (*gh.IssueComment, error) {
	if d.Audience != bug.Open {
		return nil, fmt.Errorf("%w: GitHub cannot restrict a comment to %q", tracker.ErrRefused, d.Audience)
	}
	text := d.Body + markerStart + d.Marker + markerEnd
	if _, marker := unmark(text); marker != d.Marker {
		return nil, fmt.Errorf("%w: %q is not a valid marker", tracker.ErrRefused, d.Marker)
	}
	return &gh.IssueComment{Body: &text}, nil
}

// change runs a write on the issue with an ID.
func (t *Tracker) change(doing, id string, write func(issue) error) error {
	is, err := t.locate(id)
	if err != nil {
		return err
	}
	if !is.inScope {
		return fmt.Errorf("%s %s: %w", doing, is, tracker.ErrOutOfScope)
	}
	return writeError(doing, is, write(is))
}

// AddComment implements tracker.Writer.
func (t *Tracker) AddComment(ctx context.Context, id string, d bug.Draft) error {
	return t.change("commenting on", id, func(is issue) error {
		c, err := mark(d)
		if err != nil {
			return err
		}
		_, _, err = is.api.Issues.CreateComment(ctx, is.owner, is.name, is.number, c)
		return err
	})
}

// EditComment implements tracker.Writer.
func (t *Tracker) EditComment(ctx context.Context, id, commentID string, d bug.Draft) error {
	return t.change("editing a comment on", id, func(is issue) error {
		number, err := strconv.ParseInt(commentID, 10, 64)
		if err != nil {
			return fmt.Errorf("%w: %q is not a comment's id", tracker.ErrRefused, commentID)
		}
		c, err := mark(d)
		if err != nil {
			return err
		}
		_, _, err = is.api.Issues.EditComment(ctx, is.owner, is.name, number, c)
		if status(err) != http.StatusNotFound {
			return err
		}
		if _, _, err := t.fetch(ctx, id); err != nil {
			return err
		}
		return fmt.Errorf("%w: comment %d was deleted", tracker.ErrRefused, number)
	})
}

// AddKeyword implements tracker.Writer.
func (t *Tracker) AddKeyword(ctx context.Context, id, keyword string) error {
	return t.change("adding "+keyword+" to", id, func(is issue) error { return is.addLabel(ctx, keyword) })
}

// RemoveKeyword implements tracker.Writer.
func (t *Tracker) RemoveKeyword(ctx context.Context, id, keyword string) error {
	return t.change("removing "+keyword+" from", id, func(is issue) error { return is.removeLabel(ctx, keyword) })
}

// SetPriority implements tracker.Writer.
func (t *Tracker) SetPriority(ctx context.Context, id, priority string) error {
	return t.change("setting the priority of", id, func(is issue) error {
		if priority != "" && !hasName(t.project.Priorities, priority) {
			return fmt.Errorf("%w: %q is not one of the project's priorities", tracker.ErrRefused, priority)
		}
		return t.swapLabel(ctx, is, priority, func(label string) bool { return hasName(t.project.Priorities, label) })
	})
}

// swapLabel leaves an issue with one label of a set, or with none if that is empty.
// It adds before it removes, so a failure half way never leaves the issue without.
func (t *Tracker) swapLabel(ctx context.Context, is issue, wanted string, inSet func(label string) bool) error {
	_, raw, err := t.fetch(ctx, is.String())
	if err != nil {
		return err
	}
	labels := labelNames(raw.Labels)
	if wanted != "" && !hasName(labels, wanted) {
		if err := is.addLabel(ctx, wanted); err != nil {
			return err
		}
	}
	for _, label := range labels {
		if inSet(label) && !strings.EqualFold(label, wanted) {
			if err := is.removeLabel(ctx, label); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLabel does without the SDK, whose bare array GitHub's spec no longer allows.
func (is issue) addLabel(ctx context.Context, label string) error {
	return call(ctx, is.api, http.MethodPost, is.path()+"/labels", map[string][]string{"labels": {label}}, nil)
}

func (is issue) removeLabel(ctx context.Context, label string) error {
	// The SDK puts the label into the path as it is.
	_, err := is.api.Issues.RemoveLabelForIssue(ctx, is.owner, is.name, is.number, url.PathEscape(label))
	if status(err) == http.StatusNotFound {
		// Either the label or the issue is missing, and only the first is success.
		_, _, err = is.api.Issues.Get(ctx, is.owner, is.name, is.number)
	}
	return err
}

// A stateChange is the SDK's IssueRequest, which lacks the duplicate's original.
type stateChange struct {
	State    string `json:"state"`
	Reason   string `json:"state_reason,omitempty"`
	Original int64  `json:"duplicate_issue_id,omitempty"`
}

func (is issue) setState(ctx context.Context, c stateChange) error {
	return call(ctx, is.api, http.MethodPatch, is.path(), c, nil)
}

// CloseDuplicate implements tracker.Writer.
func (t *Tracker) CloseDuplicate(ctx context.Context, id string, original bug.Summary) error {
	return t.change("closing", id, func(is issue) error {
		s, err := t.Summary(ctx, id)
		if err != nil || strings.EqualFold(s.DuplicateOf, original.Key) {
			return err
		}
		_, target, err := t.fetch(ctx, original.ID)
		if errors.Is(err, tracker.ErrGone) {
			return fmt.Errorf("%w: the original, %s, is gone", tracker.ErrRefused, original.Key)
		}
		if err != nil {
			return err
		}
		// GitHub ignores the reason unless the state changes.
		if s.Closed {
			if err := is.setState(ctx, stateChange{State: stateOpen}); err != nil {
				return err
			}
		}
		return is.setState(ctx, stateChange{State: stateClosed, Reason: reasonDuplicate, Original: target.GetID()})
	})
}

// CloseStale implements tracker.Writer.
func (t *Tracker) CloseStale(ctx context.Context, id string) error {
	return t.change("closing", id, func(is issue) error {
		return is.setState(ctx, stateChange{State: stateClosed, Reason: reasonNotPlanned})
	})
}
