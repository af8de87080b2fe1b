package triage

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// maxAncestors bounds a line of clones, each step of which is a request to the
// tracker. A fix is cloned once for each release that it goes back to.
const maxAncestors = 10

// isFamily reports whether s is the bug in hand, or joined to it by cloning: one
// descends from the other, or both from a third.
func (d *decision) isFamily(s *bug.Summary) bool {
	if s.ID == d.bug.ID {
		return true
	}
	// A Jira issue can clone several others, and ClonedFrom names only the first.
	own := append(d.lineage(&d.bug.Summary), d.bug.Clones...)
	return slices.ContainsFunc(d.lineage(s), func(key string) bool { return containsFold(own, key) })
}

// lineage returns the keys of a bug, the bug that it is a clone of, and so on. It
// ends at one that cannot be read, or where the links form a loop.
func (d *decision) lineage(s *bug.Summary) []string {
	keys := []string{s.Key}
	for s != nil && s.ClonedFrom != "" && len(keys) <= maxAncestors && !containsFold(keys, s.ClonedFrom) {
		keys = append(keys, s.ClonedFrom)
		s = d.otherBug(s.ClonedFrom)
	}
	return keys
}
