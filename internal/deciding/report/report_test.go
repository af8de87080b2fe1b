package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const originalURL = "https://jira.example.test/browse/DEMO-1"

var noon = time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC)

// of reports on a must-gather, unless the result says that it is something else.
func of(r finding.Result) Report {
	r.Input, r.Snapshot = cmp.Or(r.Input, finding.MustGather), cmp.Or(r.Snapshot, &cluster.Snapshot{})
	return Report{Sources: []Source{{Name: "input", Reporter: true, Diagnosis: diagnosis.Of(&r, diagnosis.Options{})}}}
}

func degraded(name, message string) cluster.Operator {
	return cluster.Operator{Object: cluster.Object{
		Ref:        cluster.Ref{Kind: "ClusterOperator", Name: name},
		Conditions: cluster.Conditions{{Type: "Degraded", Status: "True", Message: message}},
	}}
}

func class(id string, minute int, explainedBy ...string) finding.Finding {
	return finding.Finding{
		ID: id, Title: id, Kind: finding.Class, Confidence: finding.Confirmed,
		Since: noon.Add(time.Duration(minute) * time.Minute), ExplainedBy: explainedBy,
	}
}

func defect(id string, c finding.Confidence) finding.Finding {
	return finding.Finding{ID: id, Title: id, Kind: finding.Bug, Confidence: c, Bugs: []string{originalURL}}
}

func TestNothingToSay(t *testing.T) {
	advisory := class("a", 0)
	advisory.Advisory = true
	for name, r := range map[string]Report{
		"no sources":    {Commands: true},
		"healthy":       of(finding.Result{Input: finding.MustGather, Snapshot: &cluster.Snapshot{Status: cluster.Status{Version: "4.15.1"}}}),
		"normal update": of(finding.Result{Snapshot: &cluster.Snapshot{Status: cluster.Status{UpdatingFrom: "4.15.0"}}, UpdateRisks: []finding.UpdateRisk{{Always: true}}}),
		"advisory":      of(finding.Result{Findings: []finding.Finding{advisory}}),
		"side notes":    of(finding.Result{Coverage: finding.Coverage{Skipped: []finding.Skip{{File: "a", Signature: "a"}}, OtherGathers: []string{"b"}}}),
	} {
		if r.Comment() != nil || r.Verdict() != "" || r.Headline() != nil {
			t.Errorf("%s: said %q", name, r.Comment().Render(bug.Plain, 0))
		}
	}
}

func TestStalledUpdateIsReported(t *testing.T) {
	r := of(finding.Result{Snapshot: &cluster.Snapshot{Status: cluster.Status{Version: "4.15.1", UpdatingFrom: "4.15.0", Stalled: true, StuckOn: []string{"dns"}}}})
	if got := r.Comment().Render(bug.Plain, 0); r.Verdict() != "symptom" || !strings.Contains(got, "The update to 4.15.1 is stuck on dns.") {
		t.Errorf("verdict %q: %s", r.Verdict(), got)
	}
}

func TestNobodyIsAskedForTheMustGatherThatTheyGave(t *testing.T) {
	r := of(finding.Result{Input: finding.Text, Findings: []finding.Finding{defect("a", finding.Possible)}})
	r.Sources = append(r.Sources, Source{Name: "mg.tar", Reporter: true, Diagnosis: of(finding.Result{}).Sources[0].Diagnosis})
	if got := r.Comment().Render(bug.Plain, 0); !strings.Contains(got, "Suggested by input. The must-gather (mg.tar) does not show it.\n") {
		t.Error(got)
	}
}

func TestDuplicate(t *testing.T) {
	r := of(finding.Result{Findings: []finding.Finding{defect("a", finding.Confirmed)}})
	r.Commands = true
	if b, ok := r.Duplicate(); ok {
		t.Errorf("offered %v, which is on another tracker", b)
	}
	before := r.Verdict()

	end := Bug{Key: "DEMO-2", URL: "https://jira.example.test/browse/DEMO-2", Status: "New"}
	r.Bugs = map[string]Bug{originalURL: end}
	if got, _ := r.Duplicate(); got.Key != end.Key || r.Verdict() != before {
		t.Errorf("duplicate of %v with verdict %q, want %v and %q", got, r.Verdict(), end, before)
	}

	r.Bugs[originalURL] = Bug{Key: "DEMO-1", Self: true}
	comment := r.Comment().Render(bug.Plain, 0)
	if _, ok := r.Duplicate(); ok || strings.Contains(comment, "DEMO-1") {
		t.Errorf("a bug duplicates itself:\n%s", comment)
	}
}

func TestEachFailureGetsOneLineOfItsOwnAdvice(t *testing.T) {
	seen := map[string]bool{}
	for _, cause := range []finding.Cause{
		finding.DeadLink, finding.NeedsLogin, finding.Unfetchable, finding.NotAllowed,
		finding.Temporary, finding.NotArchive, finding.Unreadable, finding.OverLimit,
	} {
		r := Report{Sources: []Source{{Name: "a.tar", Failure: &finding.Failure{Cause: cause, Detail: "why"}}}}
		line, rest, _ := strings.Cut(r.Comment().Render(bug.Plain, 0), "\n\n")
		_, advice, _ := strings.Cut(line, "why. ")
		if advice == "" || seen[advice] || rest != echo.SignOff+"." {
			t.Errorf("%s: %q then %q", cause, line, rest)
		}
		seen[advice] = true
	}
}

func TestAnOutageFitsOnAScreen(t *testing.T) {
	if testing.Short() {
		t.Skip("it traces a megabyte of conditions")
	}
	long := strings.Repeat("word ", 5000)
	r := finding.Result{Snapshot: &cluster.Snapshot{}}
	for i := range 40 {
		f := class(fmt.Sprint("finding-", i), 0)
		f.Evidence = slices.Repeat([]finding.Evidence{{File: "a", Line: 1, Text: long}}, 20)
		r.Findings = append(r.Findings, f)
		r.Snapshot.Operators = append(r.Snapshot.Operators, degraded(fmt.Sprint("operator-", i), long))
		r.UpdateRisks = append(r.UpdateRisks, finding.UpdateRisk{Name: "Risk", Message: long})
		r.Skipped = append(r.Skipped, finding.Skip{File: long, Why: long})
	}
	got := of(r).Comment().Render(bug.Markdown, 0)
	if lines := strings.Count(got, "\n"); lines > 40 || len(got) > 3000 {
		t.Errorf("%d lines and %d bytes:\n%s", lines, len(got), got)
	}
}

func TestColorChangesNoText(t *testing.T) {
	escapes := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, name := range examples {
		r, _ := example(t, name)
		plain, colored := terminal(t, r, false), terminal(t, r, true)
		if strings.ContainsAny(plain, "\x1b\u202e") || plain == colored || escapes.ReplaceAllString(colored, "") != plain {
			t.Errorf("%s:\n%q\nin color:\n%q", name, plain, colored)
		}
	}
}

func TestAPlannedRebootIsNamedButCausesNoComment(t *testing.T) {
	etcd := degraded("etcd", "2 of 3 members are available")
	etcd.Conditions[0].Since = noon
	r := of(finding.Result{
		Snapshot: &cluster.Snapshot{Status: cluster.Status{Rebooting: []string{"master-1"}}, Now: noon, Operators: []cluster.Operator{etcd}},
		Remarks:  []finding.Remark{{ConditionRef: finding.ConditionRef{Operator: "etcd", Condition: "Degraded"}, SideEffect: true}},
	})
	if comment := r.Comment(); comment != nil {
		t.Errorf("it comments:\n%s", comment.Render(bug.Plain, 0))
	}
	got := terminal(t, r, false)
	for _, want := range []string{"a planned reboot is under way", "Rebooting  master-1", "2 of 3 members"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}
