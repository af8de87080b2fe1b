package similar

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/dejabug/dejabug/internal/running/store"
)

// A Library holds the index of each project. It is safe for concurrent use, and
// any number of processes may share its store.
type Library struct {
	store store.Store

	mu      sync.Mutex
	shelves map[string]*shelf
}

// A shelf caches one project's snapshot, with the changes since applied to it.
type shelf struct {
	// turn is a lock that a caller can give up waiting for.
	turn  chan struct{}
	head  head
	index *index
}

// NewLibrary returns a library that keeps its data in st. It reads nothing yet.
func NewLibrary(st store.Store) *Library {
	return &Library{store: st, shelves: map[string]*shelf{}}
}

// Put adds a bug or replaces it, with effect from the next query. It writes
// nothing when the document has not changed.
func (l *Library) Put(ctx context.Context, project string, d Doc) error {
	d = d.cleaned()
	if err := l.revise(ctx, project, d.ID, func(r *record) { r.Doc, r.Removed = d, false }); err != nil {
		return fmt.Errorf("indexing bug %s of %s: %w", d.Key, project, err)
	}
	return nil
}

// Remove forgets a bug. It succeeds when the bug is not in the index.
func (l *Library) Remove(ctx context.Context, project, id string) error {
	if err := l.revise(ctx, project, id, func(r *record) { r.Doc, r.Removed = Doc{ID: id}, true }); err != nil {
		return fmt.Errorf("removing bug %s from the index of %s: %w", id, project, err)
	}
	return nil
}

// Related returns at most ten earlier bugs that are enough like d to be worth
// naming, best first. Each was open to all, or had d's own audience, when it was
// last indexed: check that again before naming it.
func (l *Library) Related(ctx context.Context, project string, d Doc) ([]Match, error) {
	s := l.shelf(project)
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := l.refresh(ctx, project, s); err != nil {
		return nil, fmt.Errorf("reading the index of %s: %w", project, err)
	}
	d = d.cleaned()
	return s.index.query(d, bagOf(d)).related(), nil
}

func (l *Library) shelf(project string) *shelf {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.shelves[project] == nil {
		l.shelves[project] = &shelf{turn: make(chan struct{}, 1)}
	}
	return l.shelves[project]
}

// refresh reads the changes before the head. Publish moves the head before it
// deletes changes, so whatever is missing from the list is in the snapshot.
func (l *Library) refresh(ctx context.Context, project string, s *shelf) error {
	changes, err := l.changes(ctx, project)
	if err != nil {
		return err
	}
	h, _, err := store.Load[head](ctx, l.store, headKey(project))
	if err != nil {
		return err
	}
	if s.index == nil || s.head != h {
		s.index = nil // so that two are never in memory
		x, err := l.open(ctx, project, h)
		if errors.Is(err, errUnusable) {
			return fmt.Errorf("%w; the next scheduled publication rebuilds it, and so does `dejabug similar index`", err)
		} else if err != nil {
			return err
		}
		s.index, s.head = x, h
	}
	for _, r := range changes {
		s.index.apply(r)
	}
	return nil
}
