package jira

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// CloseStale implements tracker.Writer.
func (t *Tracker) CloseStale(ctx context.Context, id string) error {
	return wrap(t.close(ctx, id, t.project.Jira.StaleResolution, ""), "close %s", id)
}

// CloseDuplicate implements tracker.Writer.
func (t *Tracker) CloseDuplicate(ctx context.Context, id string, original bug.Summary) error {
	return wrap(t.close(ctx, id, t.project.Jira.DuplicateResolution, original.Key), "close %s as a duplicate of %s", id, original.Key)
}

// close does what is left of linking a bug to its original, if it has one, and
// closing it. It finds the way to close first, so that a refusal changes nothing.
func (t *Tracker) close(ctx context.Context, id, resolution, original string) error {
	is, err := t.issue(ctx, id, "status,issuelinks")
	if err != nil {
		return err
	}
	var closing edit
	open := !is.Fields.Status.done()
	if open {
		if closing, err = t.closing(ctx, id, resolution); err != nil {
			return err
		}
	}
	if linked, _ := is.Fields.linked(duplicates); original != "" && !slices.Contains(linked, original) {
		if err := t.linkDuplicate(ctx, is.Key, original); err != nil {
			return err
		}
	}
	if !open {
		return nil
	}
	return t.orGone(ctx, t.write(ctx, http.MethodPost, issuePath(id, "transitions"), closing))
}

func (t *Tracker) linkDuplicate(ctx context.Context, duplicate, original string) error {
	kind, err := t.duplicateType(ctx)
	if err != nil {
		return err
	}
	// The spec suggests the reverse, but it is the inward issue that "duplicates".
	link := issueLink{Type: linkType{Name: kind}, Inward: issueName{duplicate}, Outward: issueName{original}}
	err = t.write(ctx, http.MethodPost, "issueLink", link)
	if hasStatus(err, http.StatusNotFound) {
		return fmt.Errorf("%w: the original is gone, or the bot lacks the Link issues permission", tracker.ErrRefused)
	}
	return err
}

// duplicateType returns the name of the site's link type for duplicates.
func (t *Tracker) duplicateType(ctx context.Context) (string, error) {
	var site struct {
		Types []linkType `json:"issueLinkTypes"`
	}
	// Jira answers 404 where linking is switched off.
	if err := t.get(ctx, "issueLinkType", nil, &site); err != nil && !hasStatus(err, http.StatusNotFound) {
		return "", err
	}
	for _, kind := range site.Types {
		if kind.is(duplicates) {
			return kind.Name, nil
		}
	}
	return "", fmt.Errorf("%w: the site has no link type named Duplicate", tracker.ErrRefused)
}

type transition struct {
	ID     string               `json:"id"`
	Name   string               `json:"name"`
	To     status               `json:"to"`
	Fields map[string]fieldMeta `json:"fields"`
}

type fieldMeta struct {
	Allowed []named `json:"allowedValues"`
}

// spelling returns an allowed value as Jira spells it, or "" if it is not allowed.
func (m fieldMeta) spelling(value string) string {
	for _, allowed := range m.Allowed {
		if strings.EqualFold(allowed.Name, value) {
			return allowed.Name
		}
	}
	return ""
}

// closing finds the transition that closes a bug with a resolution.
func (t *Tracker) closing(ctx context.Context, id, resolution string) (edit, error) {
	var offered struct {
		Transitions []transition `json:"transitions"`
	}
	if err := t.get(ctx, issuePath(id, "transitions"), url.Values{"expand": {"transitions.fields"}}, &offered); err != nil {
		return edit{}, t.orGone(ctx, err)
	}
	var best transition
	for _, tr := range offered.Transitions {
		if tr.fitness(resolution) > best.fitness(resolution) {
			best = tr
		}
	}
	if best.ID == "" {
		return edit{}, fmt.Errorf("%w: no transition that the bot may use closes the bug with the resolution %q", tracker.ErrRefused, resolution)
	}
	var e edit
	// The resolution stays empty unless the transition asks for one, as Jira demands.
	e.Transition.ID, e.Fields.Resolution.Name = best.ID, best.Fields["resolution"].spelling(resolution)
	return e, nil
}

// fitness rates a transition as a way to close a bug with a resolution. Zero is
// unfit: "Verify" and "Not a bug" also end the work, but would say something untrue.
func (tr transition) fitness(resolution string) int {
	field, asks := tr.Fields["resolution"]
	if !tr.To.done() || (asks && field.spelling(resolution) == "") {
		return 0
	}
	score := 0
	if containsFold([]string{tr.Name, tr.To.Name}, resolution) {
		score += 8
	}
	if asks {
		score += 4
	}
	verb, _, _ := strings.Cut(strings.ToLower(tr.Name), " ")
	switch verb {
	case "close", "closed":
		score += 2
	case "done", "resolve", "resolved":
		score++
	}
	return score
}
