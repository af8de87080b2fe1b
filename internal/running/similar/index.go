package similar

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// An entry is a document in an index. Its fields are exported for the snapshot.
type entry struct {
	ID, Key  string
	Revision int64
	// Gone marks a bug that was removed, or an entry that a later one replaced.
	Gone      bool
	Created   int64 // Unix milliseconds
	Audience  bug.Audience
	Title     string
	Component string
	Symptoms  []string
	Terms     tally

	trigrams []uint32 // of the title, once a query has needed them
}

// An index is an inverted index of one project's bugs, held in memory. It is
// not safe for concurrent use, even by queries.
type index struct {
	entries []entry
	byID    map[string]int
	// lengths holds each entry's number of words, and zero for one that is gone.
	// It is apart from entries because every posting of a query reads it.
	lengths []float32

	terms []term
	// docs counts, for each term, the entries that have it and are not gone.
	docs    []int32
	termIDs map[string]int

	// These cover only entries that are not gone.
	size, words int
	timeline    timeline

	// Scratch space for a query: each entry's score, and its usage of each term.
	scores []float32
	asked  []usage
}

type term struct {
	text     string
	postings tally
}

func newIndex() *index {
	return &index{byID: map[string]int{}, termIDs: map[string]int{}}
}

// apply brings the index up to a record, and ignores one that is out of date.
// So changes may be applied in any order, and any number of times.
func (x *index) apply(r record) {
	if i, known := x.byID[r.Doc.ID]; known && x.entries[i].Revision >= r.Revision {
		return
	}
	e := x.entryOf(r.Doc, bagOf(r.Doc))
	e.Revision, e.Gone = r.Revision, r.Removed
	x.add(e)
}

func (x *index) entryOf(d Doc, b bag) entry {
	e := entry{
		ID: d.ID, Key: d.Key, Created: d.Created.UnixMilli(), Audience: d.Audience,
		Title: d.Title, Component: d.Component, Symptoms: d.Symptoms,
	}
	for _, t := range b {
		e.Terms = e.Terms.with(x.intern(t.Term), t.usage)
	}
	return e
}

func (x *index) intern(text string) int {
	id, known := x.termIDs[text]
	if !known {
		// The text may be part of a report, which it would keep in memory.
		text, id = strings.Clone(text), len(x.terms)
		x.termIDs[text] = id
		x.terms = append(x.terms, term{text: text})
		x.docs = append(x.docs, 0)
	}
	return id
}

// add appends an entry, in place of any other with its ID.
func (x *index) add(e entry) {
	if old, known := x.byID[e.ID]; known {
		x.retire(old)
	}
	i := len(x.entries)
	x.byID[e.ID] = i
	x.entries = append(x.entries, e)
	x.lengths = append(x.lengths, 0)
	if e.Gone {
		return
	}

	length := 0
	for id, u := range e.Terms.all() {
		t := &x.terms[id]
		t.postings = t.postings.with(i, u)
		x.docs[id]++
		length += u.count()
	}
	x.lengths[i] = float32(length)
	x.size++
	x.words += length
	x.timeline.add(e.Created)
}

// retire leaves an entry's postings behind. The next snapshot drops them.
func (x *index) retire(i int) {
	e := &x.entries[i]
	if e.Gone {
		return
	}
	for id := range e.Terms.all() {
		x.docs[id]--
	}
	x.size--
	x.words -= int(x.lengths[i])
	x.timeline.remove(e.Created)
	e.Gone, x.lengths[i] = true, 0
}

// A timeline holds the times at which bugs were filed.
type timeline struct {
	times    []int64
	unsorted bool
}

func (t *timeline) add(at int64) {
	t.unsorted = t.unsorted || len(t.times) > 0 && at < t.times[len(t.times)-1]
	t.times = append(t.times, at)
}

func (t *timeline) remove(at int64) {
	i := t.before(at)
	t.times = slices.Delete(t.times, i, i+1)
}

// before counts the bugs that were filed before a time.
func (t *timeline) before(at int64) int {
	if t.unsorted {
		slices.Sort(t.times)
		t.unsorted = false
	}
	n, _ := slices.BinarySearch(t.times, at)
	return n
}
