package similar

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
)

// publishLease is how long a killed publisher keeps the next one waiting.
const publishLease = time.Minute

// A head tells readers when the snapshot that they hold is out of date.
type head struct {
	// Generation counts publications.
	Generation int64 `json:"generation"`
}

func headKey(project string) store.Key { return store.Key{Partition: "similar/heads", Name: project} }

func snapshotName(project string) string { return "index/" + url.PathEscape(project) + "/snapshot" }

// Publish folds the changes since the last snapshot into a new one, which keeps
// queries quick. It rebuilds a snapshot that is lost, damaged or in an older
// format. It writes no snapshot when nothing has changed, or while another
// process is publishing.
func (l *Library) Publish(ctx context.Context, project string) error {
	held, release, err := store.Hold(ctx, l.store, "similar/publish/"+project, publishLease)
	if errors.Is(err, store.ErrHeld) {
		return nil
	}
	if err == nil {
		defer release()
		err = l.publish(held, project)
	}
	if err != nil {
		return fmt.Errorf("publishing the index of %s: %w", project, err)
	}
	return nil
}

// publish may stop after any step: a change that is in the snapshot and still
// listed is applied twice, to no effect.
func (l *Library) publish(ctx context.Context, project string) error {
	changes, err := l.changes(ctx, project)
	if err != nil {
		return err
	}
	h, version, err := store.Load[head](ctx, l.store, headKey(project))
	if err != nil {
		return err
	}
	x, err := l.open(ctx, project, h)
	if errors.Is(err, errUnusable) {
		x, err = l.rebuild(ctx, project)
	} else if len(changes) == 0 {
		return err
	}
	if err != nil {
		return err
	}
	for _, r := range changes {
		x.apply(r)
	}

	snapshot, err := x.encode()
	if err != nil {
		return err
	}
	if err := l.store.Write(ctx, snapshotName(project), bytes.NewReader(snapshot)); err != nil {
		return err
	}
	if _, err := store.Save(ctx, l.store, headKey(project), head{h.Generation + 1}, version); err != nil {
		return err
	}
	for _, r := range changes {
		if err := l.store.Delete(ctx, r.changeKey(project)); err != nil {
			return err
		}
	}
	return nil
}

// open reads a project's snapshot, which is at least as new as h.
func (l *Library) open(ctx context.Context, project string, h head) (*index, error) {
	if h.Generation == 0 {
		return newIndex(), nil
	}
	file, err := l.store.Open(ctx, snapshotName(project))
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%w: %s is missing", errUnusable, snapshotName(project))
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	// Reading it all first tells a failed download from a damaged snapshot.
	snapshot, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return decode(snapshot)
}

func (l *Library) rebuild(ctx context.Context, project string) (*index, error) {
	x := newIndex()
	for r, err := range store.All[record](ctx, l.store, recordsOf(project)) {
		if err != nil {
			return nil, err
		}
		x.apply(r)
	}
	return x, nil
}
