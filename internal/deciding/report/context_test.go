package report

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func TestContextShowsAFoldedMessageOnce(t *testing.T) {
	got := numbered(finding.Evidence{
		Line: 10, Text: "message: the first part and the second part and the third part",
		Before: []string{"  - type: Degraded", "    message: 'the first part"},
		After:  []string{"      and the third part'", "    reason: Sample"},
	})
	want := []sourceLine{
		{8, "  - type: Degraded", false},
		{10, "    message: the first part and the second part and the third part", true},
		{12, "    reason: Sample", false},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRepeatedEvidenceIsShownOnce(t *testing.T) {
	all := []finding.Evidence{{Text: `node "a" not ready`}, {Text: `message: node "a" not ready`}, {Text: `node "b" not ready`}}
	if diff := cmp.Diff([]finding.Evidence{all[0], all[2]}, distinct(all)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEvidenceIsShownOnce(t *testing.T) {
	down := finding.Evidence{File: "node.yaml", Line: 9, Text: "Kubelet stopped"}
	refused := func(line int, at string) finding.Evidence {
		return finding.Evidence{File: "current.log", Line: line, Text: "2024-01-01T" + at + ".5Z E0101 " + at + ".25 cannot evict"}
	}
	out := terminal(t, of(finding.Result{Findings: []finding.Finding{
		{ID: "guard", Title: "Guard", Evidence: []finding.Evidence{refused(2, "11:59:05"), refused(1, "11:59:00"), down}},
		{ID: "node", Title: "Node", ExplainedBy: []string{"guard"}, Evidence: []finding.Evidence{down}},
	}}), false)
	for _, text := range []string{"cannot evict", "Kubelet stopped"} {
		if n := strings.Count(out, text); n != 1 {
			t.Errorf("%q is shown %d times in:\n%s", text, n, out)
		}
	}
}

func TestAGatherWithoutTheClustersStateSaysSo(t *testing.T) {
	for version, want := range map[string]bool{"": true, "4.14.1": false} {
		result := finding.Result{Snapshot: &cluster.Snapshot{Status: cluster.Status{Version: version}}}
		out := terminal(t, of(result), false)
		if got := strings.Contains(out, "neither the cluster's version nor its operators"); got != want {
			t.Errorf("with version %q, got:\n%s", version, out)
		}
	}
}
