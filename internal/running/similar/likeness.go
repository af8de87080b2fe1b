package similar

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/vocabulary"
)

// A likeness compares the texts of two bugs in ways that depend on neither the
// size of the index nor its vocabulary. Each is between 0 and 1.
type likeness struct {
	// text is the cosine between the two bugs' weighted terms.
	text float64
	// titles is how much of each title, by rarity, the other bug says anywhere.
	// One person's title is often a sentence in another's description.
	titles float64
	// spelling is the overlap of the titles' trigrams, which sees through
	// misspellings and through words that are joined or split.
	spelling float64
}

// overall is between 0 and 1.
func (l likeness) overall() float64 { return (l.text + 2*l.titles + l.spelling) / 4 }

func (q *query) likeness(e *entry) likeness {
	var dot, norm, title, theirsInOurs, oursInTheirs float64
	for id, u := range e.Terms.all() {
		idf := q.idf(id)
		weight := damped(u) * idf
		norm += weight * weight
		if u.titled() {
			title += idf
		}
		ours := q.asked[id]
		if ours == 0 {
			continue
		}
		dot += weight * damped(ours) * idf
		if u.titled() {
			theirsInOurs += idf
		}
		if ours.titled() {
			oursInTheirs += idf
		}
	}
	if e.trigrams == nil {
		e.trigrams = trigramsOf(e.Title)
	}
	return likeness{
		text:     ratio(dot, math.Sqrt(norm*q.norm)),
		titles:   (ratio(theirsInOurs, title) + ratio(oursInTheirs, q.title)) / 2,
		spelling: overlap(q.trigrams, e.trigrams),
	}
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// trigramsOf returns the sorted set of three-byte sequences in a title's words,
// with a space at each end of a word.
func trigramsOf(title string) []uint32 {
	trigrams := make([]uint32, 0, len(title))
	for w := range vocabulary.Runs(strings.ToLower(title)) {
		w = " " + w + " "
		for i := range len(w) - 2 {
			trigrams = append(trigrams, uint32(w[i])<<16|uint32(w[i+1])<<8|uint32(w[i+2]))
		}
	}
	slices.Sort(trigrams)
	return slices.Compact(trigrams)
}

// overlap is the cosine between two sorted sets.
func overlap(a, b []uint32) float64 {
	shared, j := 0, 0
	for _, t := range a {
		for j < len(b) && b[j] < t {
			j++
		}
		if j < len(b) && b[j] == t {
			shared++
		}
	}
	return ratio(float64(shared), math.Sqrt(float64(len(a)*len(b))))
}

// agreement is 1 when two bugs share a component, -1 when they do not, and 0
// when either has none.
func agreement(a, b string) float64 {
	if a == "" || b == "" {
		return 0
	}
	for x := range strings.SplitSeq(a, ",") {
		for y := range strings.SplitSeq(b, ",") {
			if strings.EqualFold(strings.TrimSpace(x), strings.TrimSpace(y)) {
				return 1
			}
		}
	}
	return -1
}

// remoteness grows with the logarithm of the distance to an earlier bug, since
// duplicates come in bursts. It is measured in weeks and in tens of bugs, because
// an import makes dates meaningless and a busy tracker makes counts so.
func (q *query) remoteness(e *entry) float64 {
	const week = 7 * 24 * time.Hour
	created := q.doc.Created.UnixMilli()
	weeks := float64(created-e.Created) / float64(week.Milliseconds())
	tens := float64(q.timeline.before(created)-q.timeline.before(e.Created)) / 10
	return math.Log1p(weeks) + math.Log1p(tens)
}
