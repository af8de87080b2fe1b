package bugzilla

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// An update changes only the fields that it sets.
type update struct {
	Keywords      keywordChange       `json:"keywords,omitzero"`
	Whiteboard    *string             `json:"whiteboard,omitempty"`
	Priority      string              `json:"priority,omitempty"`
	Component     string              `json:"component,omitempty"`
	SubComponents map[string][]string `json:"sub_components,omitempty"`
	Status        string              `json:"status,omitempty"`
	Resolution    string              `json:"resolution,omitempty"`
	DuplicateOf   json.Number         `json:"dupe_of,omitempty"`
}

type keywordChange struct {
	Add    []string `json:"add,omitempty"`
	Remove []string `json:"remove,omitempty"`
}

// replaced says what an update changed, by field.
type replaced map[string]struct{ Added, Removed string }

// change reads a bug afresh, and runs a write on it if it is in scope.
func (t *Tracker) change(ctx context.Context, doing, id string, write func(record) error) error {
	return t.changeIf(ctx, t.inScope, doing, id, write)
}

func (t *Tracker) changeIf(ctx context.Context, inScope func(record) bool, doing, id string, write func(record) error) error {
	r, err := t.record(ctx, id)
	if err == nil && !inScope(r) {
		err = tracker.ErrOutOfScope
	}
	if err == nil {
		err = write(r)
	}
	if err != nil {
		return fmt.Errorf("%s bug %s: %w", doing, id, err)
	}
	return nil
}

func (t *Tracker) put(ctx context.Context, r record, u update) (replaced, error) {
	var answer struct{ Bugs []struct{ Changes replaced } }
	if err := t.write(ctx, http.MethodPut, "bug/"+strconv.Itoa(r.ID), u, &answer); err != nil {
		return nil, err
	}
	if len(answer.Bugs) == 0 {
		return nil, errors.New("the answer does not confirm the change")
	}
	return answer.Bugs[0].Changes, nil
}

type newComment struct {
	Text     string `json:"comment"`
	Private  bool   `json:"is_private"`
	Markdown *bool  `json:"is_markdown,omitempty"`
}

// AddComment implements tracker.Writer. It posts the comment on its own, since
// Mozilla renders one that is part of an update as Markdown, whatever it says.
func (t *Tracker) AddComment(ctx context.Context, id string, d bug.Draft) error {
	// A bug that the bot has just moved to another team's component is still owed its answer.
	inProduct := func(r record) bool { return hasName(t.project.Bugzilla.Products, r.Product) }
	return t.changeIf(ctx, inProduct, "commenting on", id, func(record) error {
		if d.Audience != bug.Open && d.Audience != insiders {
			return fmt.Errorf("%w: the API cannot restrict a comment to exactly %q", tracker.ErrRefused, d.Audience)
		}
		// Even an empty marker is added, so that a body cannot supply its own.
		c := newComment{Text: d.Body + markerStart + d.Marker + markerEnd, Private: d.Audience == insiders}
		if _, marker := unmark(c.Text); marker != d.Marker {
			return fmt.Errorf("%w: %q is not a valid marker", tracker.ErrRefused, d.Marker)
		}
		if t.flavor.markdown {
			c.Markdown = new(false)
		}
		return t.write(ctx, http.MethodPost, "bug/"+id+"/comment", c, &struct{}{})
	})
}

// EditComment implements tracker.Writer. It always refuses, as Capabilities says.
func (t *Tracker) EditComment(_ context.Context, id, _ string, _ bug.Draft) error {
	return fmt.Errorf("editing a comment on bug %s: %w: Bugzilla's comments are final", id, tracker.ErrRefused)
}

// SetPriority implements tracker.Writer.
func (t *Tracker) SetPriority(ctx context.Context, id, priority string) error {
	return t.change(ctx, "setting the priority of", id, func(r record) error {
		_, err := t.put(ctx, r, update{Priority: cmp.Or(priority, t.flavor.noPriority)})
		return err
	})
}

// CloseDuplicate implements tracker.Writer. Bugzilla resolves the bug by itself.
func (t *Tracker) CloseDuplicate(ctx context.Context, id string, original bug.Summary) error {
	return t.change(ctx, "closing", id, func(r record) error {
		if !r.Open && r.DuplicateOf.first() == original.ID {
			return nil
		}
		_, err := t.put(ctx, r, update{DuplicateOf: json.Number(original.ID)})
		if errors.Is(err, tracker.ErrGone) {
			// The bug was there a moment ago, so this is about the other one.
			return fmt.Errorf("%w: the original, %s, is gone", tracker.ErrRefused, original.Key)
		}
		return err
	})
}

// CloseStale implements tracker.Writer. A bug that is closed keeps its resolution.
func (t *Tracker) CloseStale(ctx context.Context, id string) error {
	return t.change(ctx, "closing", id, func(r record) error {
		if !r.Open {
			return nil
		}
		_, err := t.put(ctx, r, update{Status: t.flavor.closed, Resolution: "WONTFIX"})
		return err
	})
}
