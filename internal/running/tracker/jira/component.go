package jira

import (
	"context"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

// Jira has no sub-components. Sites that want them name a component "Networking / router".

// Components implements tracker.Reader. The edit screen has those of the bug's own
// project, and none if the bot may not set them.
func (t *Tracker) Components(ctx context.Context, id string) ([]string, error) {
	screen, err := t.editScreen(ctx, id)
	return names(screen["components"].Allowed), wrap(t.orGone(ctx, err), "list the components for %s", id)
}

// SetComponent implements tracker.Writer.
func (t *Tracker) SetComponent(ctx context.Context, id, component string) error {
	var e edit
	e.Fields.Components = []named{{component}}
	return wrap(t.edit(ctx, id, e), "move %s to %s", id, component)
}

func (t *Tracker) checkComponents(screen map[string]fieldMeta, err error) tracker.Checkup {
	c := tracker.CheckComponents(t.project, names(screen["components"].Allowed), err,
		"Components must be on the edit screen, and the bot needs Edit issues.")
	c.Subject = "Components"
	return c
}
