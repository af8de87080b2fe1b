package similar

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// When words alone are worth a comment. docs/similar.md gives the measurements.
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

// A symptom is rare while at most rareShare of the bugs with symptoms have it.
// They are counted as if there were assumedBugs more, so that the first few
// reports of one fault do not make it look common.
const (
	rareShare   = 0.1
	assumedBugs = 50
)

// maxWords is how many shared words a match shows.
const maxWords = 6

// related returns the bugs that are worth naming.
func (q *query) related() []Match { return q.worthNaming(q.rank()) }

func (q *query) worthNaming(ranking []candidate) []Match {
	scores := q.bySymptom()
	for i := range scores {
		scores[i] += q.likeness(&q.entries[i]).overall()
	}
	for _, c := range ranking {
		if _, linked := scores[c.entry]; !linked && q.convinces(c, ranking) {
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
		m := Match{ID: e.ID, Key: e.Key, Score: scores[i], Symptoms: q.sharedSymptoms(e)}
		for _, t := range q.tellingWords(e) {
			if len(m.Words) < maxWords {
				m.Words = append(m.Words, t.spelling)
			}
		}
		matches = append(matches, m)
	}
	return matches
}

// bySymptom scores the entries that share a rare and specific symptom with the
// bug in hand. Once that links two bugs, their other symptoms add a little.
func (q *query) bySymptom() map[int]float64 {
	scores := map[int]float64{}
	for _, s := range q.doc.Symptoms {
		if !specific(s) || q.share(s) > rareShare {
			continue
		}
		for _, i := range q.symptoms[s] {
			if q.eligible(i) {
				scores[i] = 1
			}
		}
	}
	for i := range scores {
		for _, s := range q.sharedSymptoms(&q.entries[i]) {
			scores[i] += q.symptomWeight(s)
		}
	}
	return scores
}

// share is the part of the other broken clusters that have a symptom.
func (q *query) share(symptom string) float64 {
	having, all := len(q.symptoms[symptom]), q.withSymptoms
	if q.self >= 0 && len(q.entries[q.self].Symptoms) > 0 {
		all--
		if slices.Contains(q.entries[q.self].Symptoms, symptom) {
			having--
		}
	}
	return float64(having) / float64(all+assumedBugs)
}

// symptomWeight is near 1 for a specific symptom that is unique, and a half for
// one that is only just rare.
func (q *query) symptomWeight(symptom string) float64 {
	const generic = 0.1
	weight := rareShare / (rareShare + q.share(symptom))
	if !specific(symptom) {
		return generic * weight
	}
	return weight
}

func (q *query) sharedSymptoms(e *entry) []string {
	var shared []string
	for _, s := range q.doc.Symptoms {
		if slices.Contains(e.Symptoms, s) {
			shared = append(shared, s)
		}
	}
	slices.SortStableFunc(shared, func(a, b string) int { return cmp.Compare(q.symptomWeight(b), q.symptomWeight(a)) })
	return shared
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
	return slices.ContainsFunc(q.doc.Symptoms, specific) && slices.ContainsFunc(e.Symptoms, specific) &&
		!slices.ContainsFunc(q.sharedSymptoms(e), specific)
}

// tellingWords returns the shared words that are neither numbers nor said of
// every broken cluster, the weightiest first.
func (q *query) tellingWords(e *entry) []queryTerm {
	theirs := maps.Collect(e.Terms.all())
	var shared []queryTerm
	for _, t := range q.wanted {
		if theirs[t.id] != 0 && !commonplace[t.term] && strings.Trim(t.term, "0123456789.") != "" {
			shared = append(shared, t)
		}
	}
	slices.SortStableFunc(shared, func(a, b queryTerm) int { return cmp.Compare(b.weight(), a.weight()) })
	return shared
}
