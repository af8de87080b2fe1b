package jira

import (
	"context"
	"net/http"
	"strings"
)

// An edit is the body of a change to an issue.
type edit struct {
	Transition struct {
		ID string `json:"id"`
	} `json:"transition,omitzero"`
	Fields struct {
		Priority   named   `json:"priority,omitzero"`
		Resolution named   `json:"resolution,omitzero"`
		Components []named `json:"components,omitempty"`
	} `json:"fields,omitzero"`
	// Update changes single labels. Setting the field would undo concurrent edits.
	Update struct {
		Labels []labelEdit `json:"labels"`
	} `json:"update,omitzero"`
}

type labelEdit struct {
	Add    string `json:"add,omitempty"`
	Remove string `json:"remove,omitempty"`
}

func (t *Tracker) edit(ctx context.Context, id string, e edit) error {
	return t.orGone(ctx, t.write(ctx, http.MethodPut, issuePath(id), e))
}

// editScreen returns the fields of an issue that the bot may edit, by ID.
func (t *Tracker) editScreen(ctx context.Context, id string) (map[string]fieldMeta, error) {
	var screen struct {
		Fields map[string]fieldMeta `json:"fields"`
	}
	err := t.get(ctx, issuePath(id, "editmeta"), nil, &screen)
	return screen.Fields, err
}

// AddKeyword implements tracker.Writer.
func (t *Tracker) AddKeyword(ctx context.Context, id, keyword string) error {
	present, err := t.spellings(ctx, id, keyword)
	if err == nil && len(present) == 0 {
		var e edit
		e.Update.Labels = []labelEdit{{Add: keyword}}
		err = t.edit(ctx, id, e)
	}
	return wrap(err, "add the label %s to %s", keyword, id)
}

// RemoveKeyword implements tracker.Writer.
func (t *Tracker) RemoveKeyword(ctx context.Context, id, keyword string) error {
	present, err := t.spellings(ctx, id, keyword)
	if len(present) > 0 {
		var e edit
		for _, label := range present {
			e.Update.Labels = append(e.Update.Labels, labelEdit{Remove: label})
		}
		err = t.edit(ctx, id, e)
	}
	return wrap(err, "remove the label %s from %s", keyword, id)
}

// spellings returns the labels that are a keyword. To Jira, but not to the bot,
// "upgradeblocker" is another label than "UpgradeBlocker".
func (t *Tracker) spellings(ctx context.Context, id, keyword string) ([]string, error) {
	is, err := t.issue(ctx, id, "labels")
	if err != nil {
		return nil, err
	}
	var labels []string
	for _, label := range is.Fields.Labels {
		if strings.EqualFold(label, keyword) {
			labels = append(labels, label)
		}
	}
	return labels, nil
}

// SetPriority implements tracker.Writer.
func (t *Tracker) SetPriority(ctx context.Context, id, priority string) error {
	var e edit
	e.Fields.Priority.Name = priority
	return wrap(t.edit(ctx, id, e), "set the priority of %s to %s", id, priority)
}
