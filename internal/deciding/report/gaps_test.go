package report

import (
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func TestAGatherAtTheTopIsNamedInWords(t *testing.T) {
	if got := otherGathers(&finding.Result{Coverage: finding.Coverage{OtherGathers: []string{".", "old"}}})[0]; !strings.HasSuffix(got, "not the one at the top and old.") {
		t.Errorf("got %q", got)
	}
}

func TestNodesThatDisagreeWithTheOperators(t *testing.T) {
	node := func(name, ready string) []cluster.Node {
		return []cluster.Node{{Object: cluster.Object{
			Ref: cluster.Ref{Kind: "Node", Name: name}, Conditions: cluster.Conditions{{Type: "Ready", Status: ready}},
		}}}
	}
	etcd := degraded("etcd", `The master nodes not ready: node "m1" not ready since noon`)
	for _, test := range []struct {
		nodes []cluster.Node
		want  bool
	}{{nil, false}, {node("m1", "False"), false}, {node("m1", "True"), true}, {node("another", "False"), true}} {
		r := of(finding.Result{Snapshot: &cluster.Snapshot{Operators: []cluster.Operator{etcd}, Nodes: test.nodes}})
		if got := r.Comment().Render(bug.Plain, 0); strings.Contains(got, "disagrees with itself") != test.want {
			t.Errorf("with %v, got %s", test.nodes, got)
		}
	}
}

func TestASkippedSignatureIsNotAFileOfTheSource(t *testing.T) {
	skip := finding.Skip{File: "team/jam.yaml", Why: "it failed", Signature: "jam"}
	got := skipNote(skip) + " " + strings.Join(skippedSignatures(&finding.Result{Coverage: finding.Coverage{Skipped: []finding.Skip{skip}}}), " ")
	if want := "Signature jam was skipped: it failed. was judged without the signature jam, which Dejabug's administrator needs to finish or mend."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGapsDateABrokenGatherBesideANewerHealthyOne(t *testing.T) {
	r := finding.Result{Snapshot: &cluster.Snapshot{}}
	r.Gather, r.OtherGathers, r.HealthyAt = "old", []string{"new"}, time.Date(2024, 3, 2, 9, 0, 0, 0, time.UTC)
	r.Snapshot.Status.GatheredAt = r.HealthyAt.AddDate(0, 0, -1)
	check.Equal(t, "note", otherGathers(&r), []string{"holds 2 gathers. This report is of old, not new. " +
		"It is from 2024-03-01 09:00 UTC, and a newer one, from 2024-03-02 09:00 UTC, shows nothing wrong."})
}

func TestGapsTellOfAnUnreadFileWithNothingElseToSay(t *testing.T) {
	r := of(finding.Result{Input: finding.Objects, Coverage: finding.Coverage{Skipped: []finding.Skip{{File: "co.yaml", Why: "it was cut off"}}}})
	check.Contains(t, r.Comment().Render(bug.Plain, 0), "has 1 file that could not be read: co.yaml (it was cut off).")
}
