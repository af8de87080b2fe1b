package report

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/values/finding"
)

func TestAGatherAtTheTopIsNamedInWords(t *testing.T) {
	if got := otherGathers(&finding.Result{OtherGathers: []string{".", "old"}})[0]; !strings.HasSuffix(got, "not the one at the top and old.") {
		t.Errorf("got %q", got)
	}
}

func TestNodesThatDisagreeWithTheOperators(t *testing.T) {
	down := class("a", 0)
	down.Evidence = []finding.Evidence{{Text: `The master nodes not ready: node "m1" not ready since noon`}}
	for _, test := range []struct {
		nodes []finding.Node
		want  int
	}{
		{nil, 0},
		{[]finding.Node{{Name: "m1"}}, 0},
		{[]finding.Node{{Name: "m1", Ready: true}}, 1},
		{[]finding.Node{{Name: "another"}}, 1},
	} {
		if got := disagreement(&finding.Result{Findings: []finding.Finding{down}, State: finding.State{Nodes: test.nodes}}); len(got) != test.want {
			t.Errorf("with %v, got %q", test.nodes, got)
		}
	}
}

func TestASkippedSignatureIsNotAFileOfTheSource(t *testing.T) {
	skip := finding.Skip{File: "team/jam.yaml", Why: "it failed", Signature: "jam"}
	got := skipNote(skip) + " " + strings.Join(skipped(&finding.Result{Skipped: []finding.Skip{skip}}), " ")
	if want := "Signature jam was skipped: it failed. was judged without the signature jam, which Dejabug's administrator needs to finish or mend."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
