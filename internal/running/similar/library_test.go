package similar

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

var errDown = errors.New("down")

// A watched store calls a function before each write, leases apart, and fails
// the write if that fails.
type watched struct {
	store.Store
	before func() error
}

func (p *project) watch(before func() error) *Library {
	w := watched{p.store, before}
	return NewLibrary(store.Store{Table: w, Bucket: w})
}

func (w watched) check(key store.Key) error {
	if !strings.HasPrefix(key.Partition, "similar/") {
		return nil
	}
	return w.before()
}

func (w watched) Put(ctx context.Context, key store.Key, value []byte) error {
	if err := w.check(key); err != nil {
		return err
	}
	return w.Store.Put(ctx, key, value)
}

func (w watched) Swap(ctx context.Context, item store.Item) (int64, error) {
	if err := w.check(item.Key); err != nil {
		return 0, err
	}
	return w.Store.Swap(ctx, item)
}

func (w watched) Delete(ctx context.Context, key store.Key) error {
	if err := w.check(key); err != nil {
		return err
	}
	return w.Store.Delete(ctx, key)
}

func (w watched) Write(ctx context.Context, name string, content io.ReadSeeker) error {
	if err := w.before(); err != nil {
		return err
	}
	return w.Store.Write(ctx, name, content)
}

// atWrite runs f before the nth write.
func atWrite(n int, f func() error) func() error {
	return func() error {
		if n--; n == 0 {
			return f()
		}
		return nil
	}
}

func (p *project) wantNoChanges() {
	p.t.Helper()
	changes, err := p.changes(p.t.Context(), "p")
	must(p.t, err)
	if len(changes) > 0 {
		p.t.Errorf("%d changes are unpublished", len(changes))
	}
}

func TestQueriesSeeTheSnapshotAndWhatCameAfter(t *testing.T) {
	p := newProject(t)
	published := p.file(pluginTitle, pluginBody)
	p.publish()
	p.wantNoChanges()
	recent := p.file(pluginTitle, pluginBody)
	again := p.draft(pluginTitle, pluginBody)
	p.wantRelated(again, published, recent)

	published.Title, published.Body = "Filed by mistake", ""
	p.put(published)
	p.wantRelated(again, recent)
	must(t, p.Remove(t.Context(), "p", recent.ID))
	p.wantRelated(again)
	p.publish()
	p.wantRelated(again)
	p.wantRelated(again, p.put(recent))

	if matches, err := p.Related(t.Context(), "another", again); err != nil || len(matches) > 0 {
		t.Errorf("another project has %v, %v", matches, err)
	}
}

func TestNothingNewWritesNothing(t *testing.T) {
	p := newProject(t)
	readOnly := p.watch(func() error { return errDown })
	must(t, readOnly.Publish(t.Context(), "p"))
	d := p.file(pluginTitle+"\xff", strings.Repeat("é", maxBody), checksum)
	p.publish()
	must(t, readOnly.Put(t.Context(), "p", d))
	must(t, readOnly.Remove(t.Context(), "p", "unknown"))
	must(t, readOnly.Publish(t.Context(), "p"))
}

func TestPublishLosesNothingToACrashOrAnotherWriter(t *testing.T) {
	const writes = 4 // the snapshot, the head and two changes
	for n := 1; n <= writes; n++ {
		for _, crash := range []error{nil, errDown} {
			t.Run(fmt.Sprint("write ", n, " ", crash), func(t *testing.T) {
				p := newProject(t)
				old := p.file("", "", checksum)
				p.publish()
				edited, untouched := p.file("", "", checksum), p.file("", "", checksum)
				edited.Title, edited.Body, edited.Symptoms = revoked, revoked, []string{revoked}
				err := p.watch(atWrite(n, func() error {
					p.put(edited)
					p.publish() // finds the lease taken
					return crash
				})).Publish(t.Context(), "p")
				if !errors.Is(err, crash) {
					t.Fatalf("Publish: %v, want %v", err, crash)
				}
				for range 2 {
					p.wantRelated(p.draft("", "", checksum), old, untouched)
					p.wantRelated(p.draft("", "", revoked), edited)
					p.publish()
				}
				p.wantNoChanges()
			})
		}
	}
}

func TestARepeatedPutFinishesOneThatFailed(t *testing.T) {
	for n := 1; n <= 3; n++ {
		p := newProject(t)
		d := p.draft("", "", checksum)
		if err := p.watch(atWrite(n, func() error { return errDown })).Put(t.Context(), "p", d); !errors.Is(err, errDown) {
			t.Fatalf("write %d: %v", n, err)
		}
		p.wantRelated(p.draft("", "", checksum), p.put(d))
	}
}

func TestConcurrentUse(t *testing.T) {
	p := newProject(t)
	var (
		docs []Doc
		wg   sync.WaitGroup
	)
	for range background - 1 { // Any more would look like a routine.
		d := p.draft("", "", checksum)
		docs = append(docs, d)
		for range 2 {
			wg.Go(func() {
				put := p.Put(t.Context(), "p", d)
				_, related := p.Related(t.Context(), "p", d)
				if err := errors.Join(put, related, p.Publish(t.Context(), "p")); err != nil {
					t.Error(err)
				}
			})
		}
	}
	wg.Wait()
	p.wantRelated(p.draft("", "", checksum), docs...)
}

func TestPublishRebuildsAnUnusableSnapshot(t *testing.T) {
	for name, spoil := range map[string]func([]byte) []byte{
		"missing":    nil,
		"empty":      func([]byte) []byte { return nil },
		"cut off":    func(b []byte) []byte { return b[:len(b)-9] },
		"altered":    func(b []byte) []byte { b[len(b)-9]++; return b },
		"old format": func([]byte) []byte { return fmt.Appendf(nil, snapshotHeader, snapshotFormat-1) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			first, second := p.file(pluginTitle, pluginBody), p.draft(pluginTitle, pluginBody)
			p.publish()
			if spoil == nil {
				must(t, p.store.Remove(t.Context(), snapshotName("p")))
			} else {
				must(t, p.store.Write(t.Context(), snapshotName("p"), bytes.NewReader(spoil(p.snapshot()))))
			}
			if _, err := p.Related(t.Context(), "p", second); !errors.Is(err, errUnusable) {
				t.Errorf("Related: %v", err)
			}
			p.publish()
			p.wantRelated(second, first)
		})
	}
}

func (p *project) snapshot() []byte {
	p.t.Helper()
	file, err := p.store.Open(p.t.Context(), snapshotName("p"))
	must(p.t, err)
	defer file.Close()
	snapshot, err := io.ReadAll(file)
	must(p.t, err)
	return snapshot
}

func TestPublishLeavesANewerFormatAlone(t *testing.T) {
	p := newProject(t)
	p.file(pluginTitle, pluginBody)
	p.publish()
	newer := fmt.Appendf(nil, snapshotHeader, snapshotFormat+1)
	must(t, p.store.Write(t.Context(), snapshotName("p"), bytes.NewReader(newer)))
	p.file(pluginTitle, pluginBody)
	if err := p.Publish(t.Context(), "p"); err == nil || !strings.Contains(err.Error(), "update dejabug") {
		t.Errorf("Publish: %v", err)
	}
	if !bytes.Equal(p.snapshot(), newer) {
		t.Error("the snapshot was replaced")
	}
}

func TestSecretsAreNotStored(t *testing.T) {
	p := newProject(t)
	const secret = "hunter2hunter2"
	p.file("password="+secret, "oc login --password="+secret, "op: Why: password="+secret)
	for _, partition := range []string{recordsOf("p"), changesOf("p")} {
		var stored []byte
		for item, err := range p.store.List(t.Context(), partition) {
			must(t, err)
			stored = append(stored, item.Value...)
		}
		if !bytes.Contains(stored, []byte("oc login")) || bytes.Contains(stored, []byte(secret)) {
			t.Errorf("%s holds %s", partition, stored)
		}
	}
}

// A pager serves one bug a page.
type pager struct {
	docs   []Doc
	downAt string
	asked  []string
}

func (p *pager) Search(_ context.Context, _ tracker.Query, cursor string) (tracker.Page, error) {
	p.asked = append(p.asked, cursor)
	if cursor != "" && cursor == p.downAt {
		return tracker.Page{}, errDown
	}
	i, _ := strconv.Atoi(cursor)
	d := p.docs[i]
	page := tracker.Page{
		Bugs:  []bug.Summary{{ID: d.ID, Key: d.Key, Title: d.Title, Description: d.Body, Created: d.Created, Audience: d.Audience}},
		Total: len(p.docs),
	}
	if i+1 < len(p.docs) {
		page.Next = strconv.Itoa(i + 1)
	}
	return page, nil
}

func TestBackfillResumesAndKeepsSymptoms(t *testing.T) {
	p := newProject(t)
	looked, secret, last := p.file("Old title", "", checksum), p.draft(pluginTitle, pluginBody), p.draft(pluginTitle, pluginBody)
	looked.Title, looked.Body, secret.Audience = checksum, checksum, "security"
	pages := &pager{docs: []Doc{looked, secret, last}, downAt: "2"}
	var progress []string
	backfill := func() error {
		return p.Backfill(t.Context(), "p", pages, strings.TrimSpace, func(done, total int) {
			progress = append(progress, fmt.Sprint(done, "/", total))
		})
	}
	if err := backfill(); !errors.Is(err, errDown) {
		t.Fatal(err)
	}
	pages.downAt = ""
	must(t, backfill())
	if !slices.Equal(pages.asked, []string{"", "1", "2", "2"}) || !slices.Equal(progress, []string{"1/3", "2/3", "3/3"}) {
		t.Errorf("asked for %q, and reported %q", pages.asked, progress)
	}
	p.wantNoChanges()
	p.wantRelated(p.draft("", "", checksum), looked)
	p.wantRelated(p.draft(checksum, checksum, revoked))
	p.wantRelated(p.draft(pluginTitle, pluginBody), last)

	pages.docs, progress = append(pages.docs, last), nil
	must(t, backfill())
	if !slices.Equal(progress, []string{"1/4", "2/4", "3/4", "3/4"}) {
		t.Errorf("a second backfill, whose last page repeats a bug, reported %q", progress)
	}
}
