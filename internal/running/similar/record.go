package similar

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/dejabug/dejabug/internal/running/store"
)

// A record is one revision of a bug's document.
//
// The store holds each bug's latest record, from which an index can be built
// afresh, and a copy of every record that no snapshot has yet: a change. A change
// is named by its revision and never rewritten, so Publish can delete those it
// has read without any risk of losing one that came meanwhile.
type record struct {
	Doc      Doc   `json:"doc"`
	Revision int64 `json:"revision"`
	Removed  bool  `json:"removed,omitempty"`
	// Announced is set once the change has been written. A writer that died
	// before then leaves the job to the next one.
	Announced bool `json:"announced,omitempty"`
}

func recordsOf(project string) string { return "similar/records/" + project }
func changesOf(project string) string { return "similar/changes/" + project }

func (r record) changeKey(project string) store.Key {
	return store.Key{Partition: changesOf(project), Name: fmt.Sprintf("%s@%d", r.Doc.ID, r.Revision)}
}

// revise edits a bug's record, and writes nothing if that changes nothing. The
// edit runs again when another writer comes first.
func (l *Library) revise(ctx context.Context, project, id string, edit func(*record)) error {
	key := store.Key{Partition: recordsOf(project), Name: id}
	var r record
	version, err := store.Update(ctx, l.store, key, func(stored *record) (bool, error) {
		r = *stored
		edit(&r)
		if stored.Announced && reflect.DeepEqual(r, *stored) || stored.Revision == 0 && r.Removed {
			return false, nil
		}
		r.Revision, r.Announced = stored.Revision+1, false
		*stored = r
		return true, nil
	})
	if version == 0 {
		return err
	}
	return l.announce(ctx, project, key, r, version)
}

func (l *Library) announce(ctx context.Context, project string, key store.Key, r record, version int64) error {
	if err := store.Set(ctx, l.store, r.changeKey(project), r); err != nil {
		return err
	}
	r.Announced = true
	_, err := store.Save(ctx, l.store, key, r, version)
	if errors.Is(err, store.ErrConflict) {
		return nil // a later revision has replaced this one
	}
	return err
}

func (l *Library) changes(ctx context.Context, project string) ([]record, error) {
	var changes []record
	for r, err := range store.All[record](ctx, l.store, changesOf(project)) {
		if err != nil {
			return nil, err
		}
		changes = append(changes, r)
	}
	return changes, nil
}
