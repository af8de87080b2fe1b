package rootcause

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

func TestInstallEachRuleDecidesItsExample(t *testing.T) {
	in := install{book: installKnowledge()}
	for _, r := range slices.Concat(in.book.Errors, in.book.Conditions) {
		stage, example := cmp.Or(append(slices.Clone(r.During), cluster.BootstrapAPI)...), cluster.Quote{Text: r.Example}
		want, ok := r.explain(stage, example)
		check.Equal(t, r.Example+" matches", ok, true)
		check.Lacks(t, want.Summary+want.NextStep, "{")
		if slices.Contains(in.book.Errors, r) {
			check.Equal(t, r.Example, in.explain(stage, []cluster.Quote{example}).Summary, want.Summary)
		}
	}
}

func TestInstallRulesNameKnownStages(t *testing.T) {
	b := installKnowledge()
	for _, r := range slices.Concat(b.Errors, b.Conditions, b.Obstacles) {
		for _, stage := range append(slices.Clone(r.During), cmp.Or(r.Stage, cluster.Operators)) {
			check.Equal(t, string(stage)+" has advice", b.Stages[stage].Advice != "", true)
		}
	}
}

func TestInstallEachObstacleHasAMeaning(t *testing.T) {
	signs, err := os.ReadFile("../../reading/gather/collect/installtext/journals.yaml")
	check.NoError(t, err)
	var shown, known []string
	for _, m := range regexp.MustCompile(`(?m)^  (?:- \{?)?kind: ([a-z-]+)`).FindAllSubmatch(signs, -1) {
		shown = append(shown, string(m[1]))
	}
	for _, r := range installKnowledge().Obstacles {
		r.pattern() // panics on a mistake
		known = append(known, r.Obstacle)
	}
	slices.Sort(shown)
	slices.Sort(known)
	check.Equal(t, "kinds", slices.Compact(known), slices.Compact(shown))
}
