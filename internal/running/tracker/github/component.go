package github

import (
	"context"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

// labelLimit is the most characters in a label's name.
const labelLimit = 50

// components returns those that some labels name.
func components(prefix string, labels ...string) []string {
	var names []string
	for _, label := range labels {
		if len(label) > len(prefix) && strings.EqualFold(label[:len(prefix)], prefix) {
			names = append(names, label[len(prefix):])
		}
	}
	return names
}

// Components implements tracker.Reader.
func (t *Tracker) Components(ctx context.Context, id string) ([]string, error) {
	is, err := t.locate(id)
	if err != nil {
		return nil, err
	}
	labels, err := is.labels(ctx)
	if err != nil {
		return nil, readError(is, err)
	}
	return components(t.project.GitHub.ComponentLabel, labels...), nil
}

// SetComponent implements tracker.Writer. GitHub creates a label that it lacks.
func (t *Tracker) SetComponent(ctx context.Context, id, component string) error {
	prefix := t.project.GitHub.ComponentLabel
	return t.change("setting the component of", id, func(is issue) error {
		return t.swapLabel(ctx, is, prefix+component, func(label string) bool { return components(prefix, label) != nil })
	})
}

// checkComponents checks only the catch-alls, since any other label is made when it is needed.
func (t *Tracker) checkComponents(r repo, labels []string) []tracker.Checkup {
	prefix := t.project.GitHub.ComponentLabel
	if len(t.project.Route.From) == 0 {
		return nil
	}
	subject := "components in " + r.String()
	missing := slices.DeleteFunc(t.project.NamedComponents(), func(c string) bool {
		return !hasName(t.project.Route.From, c) || hasName(labels, prefix+c)
	})
	if len(missing) > 0 {
		return []tracker.Checkup{failed(subject, "these labels do not exist: "+prefix+strings.Join(missing, ", "+prefix),
			"Correct route.from or github.componentLabel. Write none for issues with no such label.")}
	}
	return []tracker.Checkup{passed(subject, "every catch-all's label exists")}
}
