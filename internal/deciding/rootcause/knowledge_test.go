package rootcause

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
)

func TestKnowledgeEachRuleDecidesItsExample(t *testing.T) {
	for _, r := range phrases().rules {
		want, ok := r.apply(r.Example)
		check.Equal(t, r.Example+" matches", ok, true)
		got := interpretLines([]string{r.Example}, r.Pulling)
		check.Equal(t, r.Example, got.says, want.says)
		check.Lacks(t, got.says+got.advice, "{what}", "{kind}")
	}
}

func TestKnowledgeNeedsAreKnownOperators(t *testing.T) {
	for name, p := range profiles() {
		for _, need := range p.Needs {
			_, ok := profiles()[need]
			check.Equal(t, name+" needs "+need, ok, true)
		}
	}
}

func TestAdviceLeavesOutCommandsWithInvalidNames(t *testing.T) {
	const advice = "Look.\n  oc get node {names}\n  oc get nodes"
	check.Equal(t, "valid", fill(advice, "{names}", "a", "b.c"), "Look.\n  oc get node a b.c\n  oc get nodes")
	for _, name := range []string{"", "a;reboot", "$(id)", "--all", "a\nb", "a\n", strings.Repeat("a", 300)} {
		check.Equal(t, name, fill(advice, "{names}", "a", name), "Look.\n  oc get nodes")
	}
}
