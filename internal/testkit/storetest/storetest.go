// Package storetest is the one suite that every store passes, so that the bot
// behaves the same on all of them.
package storetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
)

// Run tests a backend. Each call of open returns an empty store.
func Run(t *testing.T, open func(*testing.T) store.Store) {
	for name, test := range map[string]func(*testing.T, store.Store){
		"put, get and delete":           putGetDelete,
		"swap needs the stored version": swapNeedsVersion,
		"one racing swap wins":          oneSwapWins,
		"limits of an item":             limits,
		"list is ordered and complete":  listIsOrdered,
		"list crosses pages":            listCrossesPages,
		"bucket":                        bucket,
		"a write is all or nothing":     writeIsWhole,
		"a lease has one holder":        oneHolder,
		"an ended context is refused":   endedContext,
	} {
		t.Run(name, func(t *testing.T) { test(t, open(t)) })
	}
}

var key = store.Key{Partition: "bugs", Name: "1"}

// awkward are names that a careless backend would confuse, in order of bytes.
var awkward = []string{"10", "9", "A", "a", "a b", "a%2Fb", "a'; --", "a+b", "a/b", "a?b#c", "é", "日本"}

func expect(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("%s: got error %v, want %v", what, got, want)
	}
}

func expectValue(t *testing.T, s store.Store, want []byte) (version int64) {
	t.Helper()
	item, err := s.Get(t.Context(), key)
	expect(t, "get", err, nil)
	if item.Key != key || item.Version == 0 || !bytes.Equal(item.Value, want) {
		t.Fatalf("got %s at version %d with %.20q, want %s with %.20q", item.Key, item.Version, item.Value, key, want)
	}
	return item.Version
}

func putGetDelete(t *testing.T, s store.Store) {
	ctx := t.Context()
	var versions []int64
	for _, value := range [][]byte{[]byte("one"), []byte("one"), {0, 0xff}, nil} {
		expect(t, "put", s.Put(ctx, key, value), nil)
		version := expectValue(t, s, value)
		if slices.Contains(versions, version) {
			t.Errorf("version %d came twice", version)
		}
		versions = append(versions, version)
	}
	expect(t, "delete", s.Delete(ctx, key), nil)
	expect(t, "delete again", s.Delete(ctx, key), nil)
	_, err := s.Get(ctx, key)
	expect(t, "get", err, store.ErrNotFound)
}

func swapNeedsVersion(t *testing.T, s store.Store) {
	swap := func(what string, version int64, want error) int64 {
		t.Helper()
		next, err := s.Swap(t.Context(), store.Item{Key: key, Value: []byte(what), Version: version})
		expect(t, what, err, want)
		return next
	}
	swap("replace an absent item", 1, store.ErrConflict)
	first := swap("create", 0, nil)
	swap("create again", 0, store.ErrConflict)
	second := swap("replace", first, nil)
	swap("replace an old version", first, store.ErrConflict)
	if got := expectValue(t, s, []byte("replace")); got != second {
		t.Errorf("stored version is %d, but Swap returned %d", got, second)
	}
	expect(t, "delete", s.Delete(t.Context(), key), nil)
	swap("create anew", 0, nil)
	swap("replace a version from before the deletion", first, store.ErrConflict)
}

// race runs try eight times at once, and expects all but one to lose.
func race(t *testing.T, lose error, try func() error) {
	t.Helper()
	var (
		wins atomic.Int32
		all  sync.WaitGroup
	)
	for range 8 {
		all.Go(func() {
			if err := try(); err == nil {
				wins.Add(1)
			} else if !errors.Is(err, lose) {
				t.Errorf("got error %v, want %v", err, lose)
			}
		})
	}
	all.Wait()
	if wins.Load() != 1 {
		t.Fatalf("%d won, want 1", wins.Load())
	}
}

func oneSwapWins(t *testing.T, s store.Store) {
	var version int64
	for range 3 {
		race(t, store.ErrConflict, func() error {
			_, err := s.Swap(t.Context(), store.Item{Key: key, Version: version})
			return err
		})
		version = expectValue(t, s, nil)
	}
}

func oneHolder(t *testing.T, s store.Store) {
	releases := make(chan func(), 8)
	for range 2 {
		race(t, store.ErrHeld, func() error {
			_, release, err := store.Hold(t.Context(), s, "bug", time.Hour)
			if err == nil {
				releases <- release
			}
			return err
		})
		(<-releases)()
	}
}

func limits(t *testing.T, s store.Store) {
	largest := bytes.Repeat([]byte("v"), store.MaxValue)
	expect(t, "put the largest value", s.Put(t.Context(), key, largest), nil)
	for what, item := range map[string]store.Item{
		"too large a value": {Key: key, Value: append(largest, 0)},
		"no name":           {Key: store.Key{Partition: "p"}},
		"no partition":      {Key: store.Key{Name: "n"}},
		"too long a name":   {Key: store.Key{Partition: "p", Name: strings.Repeat("n", 1025)}},
	} {
		if s.Put(t.Context(), item.Key, item.Value) == nil {
			t.Errorf("put accepted %s", what)
		}
	}
	expectValue(t, s, largest)
}

func list(t *testing.T, s store.Store, partition string, visit func(store.Item)) (names []string) {
	t.Helper()
	for item, err := range s.List(t.Context(), partition) {
		expect(t, "list", err, nil)
		visit(item)
		names = append(names, item.Key.Name)
	}
	return names
}

func listIsOrdered(t *testing.T, s store.Store) {
	for _, name := range slices.Backward(awkward) {
		for _, partition := range []string{"p", "p/other"} {
			expect(t, "put", s.Put(t.Context(), store.Key{Partition: partition, Name: name}, []byte(partition+name)), nil)
		}
	}
	got := list(t, s, "p", func(item store.Item) {
		if string(item.Value) != "p"+item.Key.Name {
			t.Errorf("%s holds %q", item.Key, item.Value)
		}
		_, err := s.Swap(t.Context(), item)
		expect(t, "swap a listed item", err, nil)
	})
	if !slices.Equal(got, awkward) {
		t.Errorf("listed %q, want %q", got, awkward)
	}
	for range s.List(t.Context(), "p") {
		break // An iterator that carried on would panic.
	}
}

// listCrossesPages has more items than a page of SQLite's, and more bytes than
// one of DynamoDB's.
func listCrossesPages(t *testing.T, s store.Store) {
	var want []string
	for i := range 260 {
		want = append(want, fmt.Sprintf("%03d", i))
		expect(t, "put", s.Put(t.Context(), store.Key{Partition: "p", Name: want[i]}, bytes.Repeat([]byte("v"), 5000)), nil)
	}
	got := list(t, s, "p", func(item store.Item) { expect(t, "delete", s.Delete(t.Context(), item.Key), nil) })
	if !slices.Equal(got, want) {
		t.Errorf("listed %q, want 000 to 259", got)
	}
	list(t, s, "p", func(item store.Item) { t.Errorf("%s was not deleted", item.Key) })
}

func read(t *testing.T, r io.ReadCloser) string {
	t.Helper()
	defer r.Close()
	data, err := io.ReadAll(r)
	expect(t, "read", err, nil)
	return string(data)
}

func mustOpen(t *testing.T, s store.Store, name string) io.ReadCloser {
	t.Helper()
	r, err := s.Open(t.Context(), name)
	expect(t, "open "+name, err, nil)
	return r
}

func bucket(t *testing.T, s store.Store) {
	ctx := t.Context()
	values := map[string]string{"empty": "", "index/large": strings.Repeat("0123456789", 300_000)}
	for _, name := range awkward {
		values["scans/"+name] = name
	}
	for name, value := range values {
		expect(t, "write "+name, s.Write(ctx, name, strings.NewReader(value)), nil)
	}
	for name, want := range values {
		if got := read(t, mustOpen(t, s, name)); got != want {
			t.Errorf("%s holds %.20q, want %.20q", name, got, want)
		}
		expect(t, "remove", s.Remove(ctx, name), nil)
		expect(t, "remove again", s.Remove(ctx, name), nil)
		_, err := s.Open(ctx, name)
		expect(t, "open", err, store.ErrNotFound)
	}
}

func writeIsWhole(t *testing.T, s store.Store) {
	ctx := t.Context()
	expect(t, "write", s.Write(ctx, "v", strings.NewReader("old")), nil)
	early := mustOpen(t, s, "v")
	expect(t, "replace", s.Write(ctx, "v", strings.NewReader("new")), nil)
	if got := read(t, early); got != "old" {
		t.Errorf("a reader from before the write got %q", got)
	}
	broken := struct {
		io.Reader
		io.Seeker
	}{io.MultiReader(strings.NewReader("half"), iotest.ErrReader(errors.New("broken"))), strings.NewReader("half of it")}
	if s.Write(ctx, "v", broken) == nil {
		t.Error("a write from a broken reader succeeded")
	}
	if got := read(t, mustOpen(t, s, "v")); got != "new" {
		t.Errorf("a failed write left %q", got)
	}
}

func endedContext(t *testing.T, s store.Store) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	expect(t, "put", s.Put(ctx, key, nil), context.Canceled)
	expect(t, "write", s.Write(ctx, "v", strings.NewReader("")), context.Canceled)
	var err error
	for _, err = range s.List(ctx, "p") {
		break
	}
	expect(t, "list", err, context.Canceled)
}
