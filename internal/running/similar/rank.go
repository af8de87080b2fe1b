package similar

import (
	"cmp"
	"slices"
)

// What counts in a ranking, beside a BM25 score of at most 1.
const (
	likenessWeight   = 4
	componentWeight  = 0.25
	remotenessWeight = 0.125
)

// A candidate is an earlier bug, weighed against the one in hand.
type candidate struct {
	entry int
	likeness
	// merit orders candidates, and means nothing outside its own query.
	merit float64
}

// rank orders the shortlist by words, component and time, best first.
func (q *query) rank() []candidate {
	hits := q.shortlist()
	ranking := make([]candidate, len(hits))
	for i, h := range hits {
		e := &q.entries[h.entry]
		l := q.likeness(e)
		ranking[i] = candidate{
			entry:    h.entry,
			likeness: l,
			merit: float64(h.bm25/hits[0].bm25) +
				likenessWeight*l.overall() +
				componentWeight*agreement(q.doc.Component, e.Component) -
				remotenessWeight*q.remoteness(e),
		}
	}
	slices.SortStableFunc(ranking, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	return ranking
}
