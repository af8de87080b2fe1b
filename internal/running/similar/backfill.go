package similar

import (
	"context"
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// publishEvery bounds the changes that a backfill leaves unpublished, because
// every query reads them all.
const publishEvery = 2000

// A Searcher lists a project's bugs.
type Searcher interface {
	Search(ctx context.Context, q tracker.Query, cursor string) (tracker.Page, error)
}

// A bookmark is how far a backfill has come.
type bookmark struct {
	Cursor string `json:"cursor"`
	Done   int    `json:"done"`
}

func bookmarkKey(project string) store.Key {
	return store.Key{Partition: "similar/backfills", Name: project}
}

// Backfill indexes every bug in a project's scope and publishes the result. It
// carries on from where an interrupted call stopped. The function text removes
// the tracker's markup from a description. If progress is not nil, it is called
// after each page, with a total of zero where the tracker gives none.
func (l *Library) Backfill(ctx context.Context, project string, r Searcher, text func(string) string, progress func(done, total int)) error {
	mark, _, err := store.Load[bookmark](ctx, l.store, bookmarkKey(project))
	if err != nil {
		return fmt.Errorf("reading how far the backfill of %s came: %w", project, err)
	}
	seen := map[string]bool{} // pages may overlap
	for {
		page, err := r.Search(ctx, tracker.Query{}, mark.Cursor)
		if err != nil {
			return fmt.Errorf("listing the bugs of %s: %w", project, err)
		}
		before := mark.Done
		for _, s := range page.Bugs {
			if err := l.putSummary(ctx, project, s, text); err != nil {
				return fmt.Errorf("indexing bug %s of %s: %w", s.Key, project, err)
			}
			if !seen[s.ID] {
				seen[s.ID] = true
				mark.Done++
			}
		}
		mark.Cursor = page.Next
		if progress != nil {
			progress(mark.Done, page.Total)
		}
		if page.Next == "" || mark.Done/publishEvery > before/publishEvery {
			if err := l.Publish(ctx, project); err != nil {
				return err
			}
		}
		if page.Next == "" {
			return l.RestartBackfill(ctx, project)
		}
		if err := store.Set(ctx, l.store, bookmarkKey(project), mark); err != nil {
			return fmt.Errorf("noting how far the backfill of %s came: %w", project, err)
		}
	}
}

// RestartBackfill makes the next Backfill start from the first bug. That is the
// way out when a tracker no longer accepts the place where one stopped.
func (l *Library) RestartBackfill(ctx context.Context, project string) error {
	if err := l.store.Delete(ctx, bookmarkKey(project)); err != nil {
		return fmt.Errorf("resetting the backfill of %s: %w", project, err)
	}
	return nil
}

// putSummary keeps the symptoms that looks have stored, since a search result
// has none.
func (l *Library) putSummary(ctx context.Context, project string, s bug.Summary, text func(string) string) error {
	d := Doc{
		ID: s.ID, Key: s.Key, Title: s.Title, Body: text(s.Description),
		Component: s.Component, Created: s.Created, Audience: s.Audience,
	}.cleaned()
	return l.revise(ctx, project, d.ID, func(r *record) {
		d.Symptoms = slices.Clone(r.Doc.Symptoms)
		r.Doc, r.Removed = d, false
	})
}
