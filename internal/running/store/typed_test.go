package store_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/memstore"
)

type note struct{ Text string }

var key = store.Key{Partition: "notes", Name: "b"}

func expect(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func TestTypedItems(t *testing.T) {
	ctx, s := t.Context(), memstore.New()
	if got, version, err := store.Load[note](ctx, s, key); got != (note{}) || version != 0 || err != nil {
		t.Fatalf("an absent value loaded as %v, %d, %v", got, version, err)
	}
	saved, err := store.Save(ctx, s, key, note{"second"}, 0)
	expect(t, err, nil)
	_, err = store.Save(ctx, s, key, note{"late"}, 0)
	expect(t, err, store.ErrConflict)
	if got, version, err := store.Load[note](ctx, s, key); got.Text != "second" || version != saved {
		t.Errorf("loaded %v, %d, %v", got, version, err)
	}
	expect(t, store.Set(ctx, s, store.Key{Partition: "notes", Name: "a"}, note{"first"}), nil)
	var all []note
	for n, err := range store.All[note](ctx, s, "notes") {
		expect(t, err, nil)
		all = append(all, n)
	}
	if want := []note{{"first"}, {"second"}}; !slices.Equal(all, want) {
		t.Errorf("listed %v, want %v", all, want)
	}
}

func TestTypedBucketValues(t *testing.T) {
	ctx, s := t.Context(), memstore.New()
	_, err := store.ReadValue[note](ctx, s, "n")
	expect(t, err, store.ErrNotFound)
	expect(t, store.WriteValue(ctx, s, "n", note{"large"}), nil)
	if got, err := store.ReadValue[note](ctx, s, "n"); got.Text != "large" {
		t.Errorf("read %v, %v", got, err)
	}
}

func TestStoredFormats(t *testing.T) {
	for stored, want := range map[string]string{
		`{"format":1,"value":{"Text":"kept","Added":1}}`: "kept",
		`{"format":2,"value":{"Text":"kept","Added":1}}`: "kept",
		`{"format":3,"value":{"Text":"kept"}}`:           "load notes/b: format 3: written by a newer release",
		`{"value":["another shape"],"format":3}`:         "newer release",
		`{"Text":"kept"}`:                                "no format version",
		`{"format":1,"val`:                               "load notes/b: unexpected end",
	} {
		s := memstore.New()
		expect(t, s.Put(t.Context(), key, []byte(stored)), nil)
		n, _, err := store.Load[note](t.Context(), s, key)
		got := n.Text
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %q, want %q", stored, got, want)
		}
	}
}

func TestUpdateEditsAgainAfterAnotherWriter(t *testing.T) {
	ctx, s := t.Context(), memstore.New()
	saved, err := store.Update(ctx, s, key, func(n *note) (bool, error) {
		if n.Text == "" {
			expect(t, store.Set(ctx, s, key, note{"theirs"}), nil)
		}
		n.Text += " and ours"
		return true, nil
	})
	expect(t, err, nil)
	for _, failure := range []error{nil, store.ErrDamaged} {
		version, err := store.Update(ctx, s, key, func(n *note) (bool, error) {
			n.Text = "dropped"
			return failure != nil, failure
		})
		if expect(t, err, failure); version != 0 {
			t.Errorf("saved version %d", version)
		}
	}
	if got, version, err := store.Load[note](ctx, s, key); got.Text != "theirs and ours" || version != saved {
		t.Errorf("loaded %v, %d, %v", got, version, err)
	}
}
