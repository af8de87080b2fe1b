package similar

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/vocabulary"
)

// When words alone are worth a comment. docs/evaluation.md gives the measurements.
const (
	// minLikeness bounds the overall likeness, and minText that of the whole texts,
	// so that a shared title is not enough.
	minLikeness = 0.7
	minText     = 0.3
	// A candidate must lead the one in fifth place by minLead. Many bugs that are
	// all alike come from a form or a routine, and not from one fault.
	background = 5
	minLead    = 2
	// minTelling is how many words beyond the commonplace two bugs must share. One
	// must be in a title, unless the texts are as alike as copyText.
	minTelling = 3
	copyText   = 0.9
)

// maxWords is how many shared words a match shows.
const maxWords = 6

// related returns the bugs that are worth naming.
func (q *query) related() []Match { return q.worthNaming(q.rank()) }

func (q *query) worthNaming(ranking []candidate) []Match {
	scores := map[int]float64{}
	for _, c := range ranking {
		if q.convinces(c, ranking) {
			scores[c.entry] = c.overall()
		}
	}

	// Of equals, the first report is the likeliest original.
	best := slices.SortedFunc(maps.Keys(scores), func(a, b int) int {
		ea, eb := &q.entries[a], &q.entries[b]
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(ea.Created, eb.Created), cmp.Compare(ea.ID, eb.ID))
	})
	var matches []Match
	for _, i := range best[:min(len(best), maxMatches)] {
		e := &q.entries[i]
		m := Match{ID: e.ID, Key: e.Key, Score: scores[i]}
		for _, t := range q.tellingWords(e) {
			if len(m.Words) < maxWords {
				m.Words = append(m.Words, t.Spelling)
			}
		}
		matches = append(matches, m)
	}
	return matches
}

// convinces reports whether a candidate's words alone make it worth naming.
func (q *query) convinces(c candidate, ranking []candidate) bool {
	if c.overall() < minLikeness || c.text < minText ||
		len(ranking) >= background && c.merit-ranking[background-1].merit < minLead {
		return false
	}
	e := &q.entries[c.entry]
	telling := q.tellingWords(e)
	titled := slices.ContainsFunc(telling, func(t queryTerm) bool { return t.usage.titled() })
	return len(telling) >= minTelling && (titled || c.text >= copyText) && !q.differentFault(e)
}

// differentFault reports whether both clusters say what is wrong with them, and
// have none of it in common. Clusters outweigh words.
func (q *query) differentFault(e *entry) bool {
	shared := func(symptom string) bool { return slices.Contains(e.Symptoms, symptom) }
	return len(q.doc.Symptoms) > 0 && len(e.Symptoms) > 0 && !slices.ContainsFunc(q.doc.Symptoms, shared)
}

// tellingWords returns the shared words that are neither numbers nor said of
// every broken cluster, the weightiest first.
func (q *query) tellingWords(e *entry) []queryTerm {
	theirs := maps.Collect(e.Terms.all())
	var shared []queryTerm
	for _, t := range q.wanted {
		if theirs[t.id] != 0 && !vocabulary.IsStock(t.Term) && strings.Trim(t.Term, "0123456789.") != "" {
			shared = append(shared, t)
		}
	}
	slices.SortStableFunc(shared, func(a, b queryTerm) int { return cmp.Compare(b.weight(), a.weight()) })
	return shared
}
