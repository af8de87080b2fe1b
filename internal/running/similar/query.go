package similar

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// The usual constants of BM25.
const (
	saturation = 1.2
	lengthNorm = 0.75
)

// shortlistSize is how many of BM25's best are ranked in full.
const shortlistSize = 200

// A query is a bug whose relatives are sought in an index. It is valid until the
// index changes or has another query.
type query struct {
	*index
	doc Doc
	// self is the bug's own entry, or -1. It is left out of every statistic, so
	// that it does not matter whether a bug is indexed before or after its query.
	self      int
	selfTerms map[int]bool
	others    int
	// unseen is the rarity of a term that no other bug has.
	unseen float64

	wanted []queryTerm
	// norm sums the squares of the terms' weights, and title the rarity of the title's.
	norm, title float64
	trigrams    []uint32
}

type queryTerm struct {
	bagTerm
	// id is -1 for a term that the index has never seen.
	id  int
	idf float64
}

func (t queryTerm) weight() float64 { return damped(t.usage) * t.idf }

func (x *index) query(d Doc, b bag) *query {
	q := &query{index: x, doc: d, self: -1, others: x.size, trigrams: trigramsOf(d.Title)}
	x.asked = zeroed(x.asked, len(x.terms))
	if i, known := x.byID[d.ID]; known && !x.entries[i].Gone {
		q.self, q.selfTerms, q.others = i, map[int]bool{}, x.size-1
		for id := range x.entries[i].Terms.all() {
			q.selfTerms[id] = true
		}
	}
	q.unseen = logarithm(2*q.others + 2)
	for _, t := range b {
		id, known := x.termIDs[t.Term]
		if !known {
			id = -1
		}
		q.want(queryTerm{t, id, q.idf(id)})
	}
	return q
}

func (q *query) want(t queryTerm) {
	q.norm += t.weight() * t.weight()
	if t.usage.titled() {
		q.title += t.idf
	}
	if t.id >= 0 {
		q.wanted = append(q.wanted, t)
		q.asked[t.id] = t.usage
	}
}

// idf measures how rare a term is among the other bugs: log((N+1) / (n+½)).
func (q *query) idf(id int) float64 {
	docs := 0
	if id >= 0 {
		docs = int(q.docs[id])
	}
	if q.self >= 0 && q.selfTerms[id] {
		docs--
	}
	return q.unseen - logarithm(2*docs+1)
}

// eligible reports whether an entry may be named on the bug in hand.
func (q *query) eligible(i int) bool {
	e := &q.entries[i]
	if e.Gone || i == q.self || e.Audience != bug.Open && e.Audience != q.doc.Audience {
		return false
	}
	if created := q.doc.Created.UnixMilli(); e.Created != created {
		return e.Created < created
	}
	// Of two bugs from one instant, only one may point to the other. Trackers
	// count upwards.
	return q.self < 0 || cmp.Or(cmp.Compare(len(e.ID), len(q.doc.ID)), cmp.Compare(e.ID, q.doc.ID)) < 0
}

// A hit is an entry with its BM25 score.
type hit struct {
	entry int
	bm25  float32
}

// shortlist returns the eligible entries with the best BM25 scores, best first.
func (q *query) shortlist() []hit {
	hits := make([]hit, 0, shortlistSize+1)
	var floor float32
	// Newest first, so that ties go to them.
	for i, score := range slices.Backward(q.bm25()) {
		if score <= floor || !q.eligible(i) {
			continue
		}
		place := sort.Search(len(hits), func(j int) bool { return hits[j].bm25 < score })
		hits = slices.Insert(hits, place, hit{i, score})
		if len(hits) > shortlistSize {
			hits = hits[:shortlistSize]
			floor = hits[shortlistSize-1].bm25
		}
	}
	return hits
}

// bm25 scores every entry.
func (q *query) bm25() []float32 {
	q.scores = zeroed(q.scores, len(q.entries))
	scores, lengths := q.scores, q.lengths

	words := q.words
	if q.self >= 0 {
		words -= int(lengths[q.self])
	}
	perWord := saturation * lengthNorm * float32(q.others) / float32(max(words, 1))
	for _, t := range q.wanted {
		weight := float32(t.weight())
		for i, u := range q.terms[t.id].postings.all() {
			n := float32(u.count())
			scores[i] += weight * n / (n + saturation*(1-lengthNorm) + perWord*lengths[i])
		}
	}
	return scores
}

// damped is the weight of a usage. It grows slowly, since a log repeats itself.
func damped(u usage) float64 { return 1 + logarithm(u.count()) }

// logarithm looks up what it can, because a query needs tens of thousands.
func logarithm(n int) float64 {
	if n < len(logarithms) {
		return logarithms[n]
	}
	return math.Log(float64(n))
}

var logarithms = func() (table [1 << 12]float64) {
	for n := range table {
		table[n] = math.Log(float64(n))
	}
	return table
}()

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
