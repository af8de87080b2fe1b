package gather

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

// An index is a reader's plans joined into one, so that a single pass serves all.
type index struct {
	Plan
	// ends holds, for each plan, where its queries end in the joined lists.
	objectEnds, logEnds, fileEnds []int

	byKind map[string][]int
	// byStem holds the wanted kinds by their kindStem.
	byStem map[string]string
	// unfiltered marks the object queries that every object of their kind must pass.
	unfiltered []bool
	// needles are sought in squeezed objects. Each kind has its own, so that a short
	// one, which needs a dense pass, does not slow the reading of the others.
	needles  map[string]func() searchList
	literals searchList // in logs
	// excerpted is for texts, which most sources lack.
	excerpted func() *searchList
	// logPlaces groups the log queries that select the same logs.
	logPlaces [][]int
}

func newIndex(plans []Plan) *index {
	x := &index{byKind: map[string][]int{}, byStem: map[string]string{}}
	for _, p := range plans {
		x.Objects = append(x.Objects, p.Objects...)
		x.Logs = append(x.Logs, p.Logs...)
		x.Files = append(x.Files, p.Files...)
		x.Excerpts = append(x.Excerpts, p.Excerpts...)
		x.objectEnds = append(x.objectEnds, len(x.Objects))
		x.logEnds = append(x.logEnds, len(x.Logs))
		x.fileEnds = append(x.fileEnds, len(x.Files))
	}
	x.indexObjects()
	x.indexLogs()
	x.excerpted = sync.OnceValue(func() *searchList { return newExcerptList(x.Excerpts) })
	return x
}

func (x *index) indexObjects() {
	needles := make([][]string, len(x.Objects))
	for i, q := range x.Objects {
		x.byKind[q.Kind] = append(x.byKind[q.Kind], i)
		x.byStem[kindStem(q.Kind)] = q.Kind
		for _, phrase := range q.Phrases {
			needles[i] = append(needles[i], needle(phrase))
		}
		x.unfiltered = append(x.unfiltered, needles[i] == nil || slices.Contains(needles[i], ""))
	}
	x.needles = map[string]func() searchList{}
	for kind, queries := range x.byKind {
		x.needles[kind] = sync.OnceValue(func() searchList {
			own := make([][]string, len(needles))
			for _, q := range queries {
				own[q] = needles[q]
			}
			return newSearchList(own)
		})
	}
}

// meantKind returns the wanted kind that a person has typed another way, as in
// "clusteroperators". It returns any other as it is.
func (x *index) meantKind(kind string) string {
	if x.byKind[kind] != nil {
		return kind
	}
	return cmp.Or(x.byStem[kindStem(kind)], kind)
}

// kindStem drops letter case, spaces, punctuation and the s of a plural.
func kindStem(kind string) string {
	return strings.TrimRight(strings.ToLower(string(squeeze(nil, []byte(kind)))), "s")
}

func (x *index) indexLogs() {
	literals := make([][]string, len(x.Logs))
	places := map[Log][]int{}
	for i, q := range x.Logs {
		literals[i] = q.Literals
		place := Log{Namespace: q.Namespace, Pod: q.Pod, Container: q.Container, Previous: q.Previous, Unit: q.Unit}
		places[place] = append(places[place], i)
	}
	x.logPlaces = slices.Collect(maps.Values(places))
	x.literals = newSearchList(literals)
}

// A searchList finds the strings of many queries, each distinct one once.
type searchList struct {
	*literal.Set
	byQuery [][]string
	// wantedBy holds the queries of each of the set's strings.
	strings  []string
	wantedBy [][]int
	// squeezed is set if they are needles to be sought in a log.
	squeezed bool
}

func newSearchList(byQuery [][]string) searchList {
	l := searchList{byQuery: byQuery}
	numbers := map[string]int{}
	for q, all := range byQuery {
		for _, s := range all {
			s = literal.Lower(s)
			if _, ok := numbers[s]; !ok {
				numbers[s], l.strings, l.wantedBy = len(l.strings), append(l.strings, s), append(l.wantedBy, nil)
			}
			l.wantedBy[numbers[s]] = append(l.wantedBy[numbers[s]], q)
		}
	}
	l.Set = literal.New(l.strings)
	return l
}

// byPlan splits ascending indexes into a joined list, and yields each plan that
// has any with its own indexes. It overwrites queries.
func byPlan(queries, ends []int) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		start := 0
		for plan, end := range ends {
			n := 0
			for ; n < len(queries) && queries[n] < end; n++ {
				queries[n] -= start
			}
			if n > 0 && !yield(plan, queries[:n]) {
				return
			}
			queries, start = queries[n:], end
		}
	}
}

func (x *index) newCoverage() Coverage {
	return Coverage{
		Objects: make([]Extent, len(x.Objects)), Logs: make([]Extent, len(x.Logs)), Files: make([]Extent, len(x.Files)),
		Listed: make([][]string, len(x.Objects)),
	}
}

// coverageOf returns one plan's share.
func (x *index) coverageOf(c Coverage, plan int) Coverage {
	return Coverage{
		Objects: share(c.Objects, x.objectEnds, plan), Logs: share(c.Logs, x.logEnds, plan),
		Files: share(c.Files, x.fileEnds, plan), Listed: share(c.Listed, x.objectEnds, plan),
	}
}

func share[T any](all []T, ends []int, plan int) []T {
	if plan == 0 {
		return all[:ends[0]]
	}
	return all[ends[plan-1]:ends[plan]]
}

// onlySkim reports whether there are object queries, and all of them skim.
func (x *index) onlySkim(queries []int) bool {
	return len(queries) > 0 && !slices.ContainsFunc(queries, func(q int) bool { return !x.Objects[q].Skim })
}

// cover raises the extent of some queries. Part outranks Whole.
func cover(extents []Extent, queries []int, e Extent) {
	for _, q := range queries {
		extents[q] = max(extents[q], e)
	}
}
