package similar

import (
	"iter"
	"runtime"
	"slices"
	"sync"
)

// A Ranking is what the bot would have made of a report when it was filed.
type Ranking struct {
	ID ReportID `json:"id"`
	// Candidates are the ten likeliest earlier reports, best first. Where too
	// few share a word with this one, the latest of the rest follow them.
	Candidates []ReportID `json:"candidates"`
	// Named are the reports that pass the threshold for a comment.
	Named []ReportID `json:"-"`
}

// Replay ranks each report of a history against those before it.
func Replay(history []Report) iter.Seq[Ranking] {
	return replay(history, func(ReportID) bool { return true })
}

// replay deals the wanted reports out to workers in turn. An index takes one query
// at a time, so each worker builds its own.
func replay(history []Report, wanted func(ReportID) bool) iter.Seq[Ranking] {
	const maxWorkers, lookAhead = 4, 256
	return func(yield func(Ranking) bool) {
		var wg sync.WaitGroup
		defer wg.Wait()
		stop := make(chan struct{})
		defer close(stop)

		docs := docsOf(history)
		results := make([]chan Ranking, min(runtime.GOMAXPROCS(0), maxWorkers))
		for w := range results {
			results[w] = make(chan Ranking, lookAhead)
			mine := func(i int) bool { return i%len(results) == w && wanted(history[i].ID) }
			wg.Go(func() {
				for r := range rankings(history, docs, mine) {
					select {
					case results[w] <- r:
					case <-stop:
						return
					}
				}
			})
		}
		for i, r := range history {
			if wanted(r.ID) && !yield(<-results[i%len(results)]) {
				return
			}
		}
	}
}

// rankings indexes every report in turn, and first ranks it if it is wanted.
func rankings(history []Report, docs []Doc, wanted func(int) bool) iter.Seq[Ranking] {
	return func(yield func(Ranking) bool) {
		x := newIndex()
		for i, d := range docs {
			b := bagOf(d)
			if wanted(i) && !yield(rankingOf(history[i].ID, x.query(d, b), history)) {
				return
			}
			x.add(x.entryOf(d, b))
		}
	}
}

// rankingOf relies on the index's entries being in the order of the history.
func rankingOf(id ReportID, q *query, history []Report) Ranking {
	r := Ranking{ID: id, Candidates: []ReportID{}}
	ranking := q.rank()
	for _, c := range ranking[:min(len(ranking), maxMatches)] {
		r.Candidates = append(r.Candidates, history[c.entry].ID)
	}
	for i := len(q.entries) - 1; i >= 0 && len(r.Candidates) < maxMatches; i-- {
		if !slices.Contains(r.Candidates, history[i].ID) {
			r.Candidates = append(r.Candidates, history[i].ID)
		}
	}
	for _, m := range q.worthNaming(ranking) {
		r.Named = append(r.Named, history[q.byID[m.ID]].ID)
	}
	return r
}

// docsOf uses every core, because redaction is slow.
func docsOf(history []Report) []Doc {
	docs := make([]Doc, len(history))
	workers := runtime.GOMAXPROCS(0)
	var wg sync.WaitGroup
	for first := range workers {
		wg.Go(func() {
			for i := first; i < len(history); i += workers {
				docs[i] = history[i].doc()
			}
		})
	}
	wg.Wait()
	return docs
}
