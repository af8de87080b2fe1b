package similar

import "slices"

// A Scorecard judges rankings by the duplicates that a tracker's people marked.
// Reports joined by duplicate_of form a group, and a query is a report with an
// earlier member in its group.
type Scorecard struct {
	Reports, Queries int
	// Top1, Top5 and Top10 count the queries with a member of their group that high.
	Top1, Top5, Top10 int
	// Answered counts the queries on which the bot would name a report, and Right
	// those where one of the first three is of their group.
	Answered, Right int
	// Unprompted counts the other reports on which it would name one.
	Unprompted int

	parent  map[string]string
	isQuery map[string]bool
}

// NewScorecard returns an empty scorecard for a history.
func NewScorecard(history []Report) *Scorecard {
	s := &Scorecard{parent: map[string]string{}, isQuery: map[string]bool{}}
	for _, r := range history {
		if a, b := s.group(r.ID), s.group(r.DuplicateOf); b != "" && a != b {
			s.parent[a] = b
		}
	}
	seen := map[string]bool{}
	for _, r := range history {
		group := s.group(r.ID)
		s.isQuery[r.ID.text], seen[group] = seen[group], true
	}
	return s
}

func (s *Scorecard) group(id ReportID) string {
	root := id.text
	for s.parent[root] != "" {
		root = s.parent[root]
	}
	return root
}

// Add counts one ranking.
func (s *Scorecard) Add(r Ranking) {
	const shown = 3
	within := func(k int, ids []ReportID) bool {
		return slices.ContainsFunc(ids[:min(k, len(ids))], func(id ReportID) bool { return s.group(id) == s.group(r.ID) })
	}
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	isQuery, spoke := s.isQuery[r.ID.text], len(r.Named) > 0
	s.Reports++
	count(&s.Queries, isQuery)
	count(&s.Top1, within(1, r.Candidates))
	count(&s.Top5, within(5, r.Candidates))
	count(&s.Top10, within(10, r.Candidates))
	count(&s.Answered, isQuery && spoke)
	count(&s.Right, within(shown, r.Named))
	count(&s.Unprompted, !isQuery && spoke)
}
