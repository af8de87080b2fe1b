package triage

import (
	"strconv"
	"testing"

	"github.com/dejabug/dejabug/internal/values/bug"
)

func TestTheWalkThroughClonesEnds(t *testing.T) {
	for name, test := range map[string]struct {
		parent  func(int) int
		fetches int
	}{
		"an endless line": {func(n int) int { return n + 1 }, maxAncestors},
		"a loop":          {func(n int) int { return (n + 1) % 3 }, 2},
	} {
		summary := func(n int) *bug.Summary {
			return &bug.Summary{ID: strconv.Itoa(n), Key: strconv.Itoa(n), ClonedFrom: strconv.Itoa(test.parent(n))}
		}
		facts := &Facts{Bugs: map[string]*bug.Summary{}}
		for len(facts.Bugs) < 100 {
			d := &decision{facts: facts, bug: bug.Bug{Summary: *summary(0)}}
			if d.others().isFamily(&bug.Summary{ID: "stranger", Key: "stranger"}) {
				t.Errorf("%s: a stranger is family", name)
			}
			if d.plan.Needs.None() {
				break
			}
			n, _ := strconv.Atoi(d.plan.Needs.Bugs[0])
			facts.Bugs[d.plan.Needs.Bugs[0]] = summary(n)
		}
		if len(facts.Bugs) != test.fetches {
			t.Errorf("%s: fetched %d bugs, want %d", name, len(facts.Bugs), test.fetches)
		}
	}
}
