package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const originalURL = "https://jira.example.test/browse/DEMO-1"

var noon = time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC)

func of(r finding.Result) Report {
	return Report{Sources: []Source{{Name: "input", Reporter: true, Result: &r}}}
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

func TestWhatLeads(t *testing.T) {
	dns := []finding.Condition{{Operator: "dns", Condition: "Degraded", Since: noon}}
	unsure := class("b", 0)
	unsure.Confidence = finding.Possible
	outranked := class("b", 0)
	outranked.OutrankedBy = []string{"a"}
	for _, tt := range []struct {
		name        string
		findings    []finding.Finding
		unexplained []finding.Condition
		want        string
	}{
		{"a bug to name", []finding.Finding{class("a", 0), defect("b", finding.Confirmed)}, dns, "duplicate/b/confirmed/demo-1"},
		{"certainty", []finding.Finding{defect("b", finding.Possible), class("a", 0)}, nil, "known/a/confirmed"},
		{"the earliest", []finding.Finding{class("a", 30), class("b", 0)}, nil, "known/b/confirmed"},
		{"the earliest, though less certain", []finding.Finding{class("a", 5), unsure}, nil, "known/b/possible"},
		{"what outranks the earliest", []finding.Finding{class("a", 30), outranked}, nil, "known/a/confirmed"},
		{"the cause of what outranks it", []finding.Finding{class("c", 40), outranked, class("a", 30, "c")}, nil, "known/c/confirmed"},
		{"the earliest, once that was rejected", []finding.Finding{class("c", 30), outranked}, nil, "known/b/confirmed"},
		{"a cause", []finding.Finding{class("a", 30), class("b", 0, "a")}, nil, "known/a/confirmed"},
		{"a symptom whose cause was rejected", []finding.Finding{class("b", 0, "gone")}, nil, "known/b/confirmed"},
		{"one of a cycle", []finding.Finding{class("a", 0, "b"), class("b", 0, "a")}, nil, "known/a/confirmed"},
		{"an earlier operator", []finding.Finding{class("a", 20)}, dns, "unexplained/dns"},
		{"a finding at much the same time", []finding.Finding{class("a", 2)}, dns, "known/a/confirmed"},
	} {
		if got := of(finding.Result{Findings: tt.findings, Unexplained: tt.unexplained}).Verdict(); got != tt.want {
			t.Errorf("%s: verdict %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestNothingToSay(t *testing.T) {
	advisory := class("a", 0)
	advisory.Advisory = true
	for name, r := range map[string]Report{
		"no sources":    {Commands: true},
		"healthy":       of(finding.Result{Input: finding.MustGather, Cluster: cluster.Status{Version: "4.15.1"}}),
		"normal update": of(finding.Result{Cluster: cluster.Status{UpdatingFrom: "4.15.0"}, UpdateRisks: []finding.UpdateRisk{{Always: true}}}),
		"advisory":      of(finding.Result{Findings: []finding.Finding{advisory}}),
		"side notes":    of(finding.Result{Skipped: []finding.Skip{{File: "a", Signature: "a"}}, OtherGathers: []string{"b"}}),
	} {
		if r.Comment() != nil || r.Verdict() != "" || r.Headline() != nil {
			t.Errorf("%s: said %q", name, r.Comment().Render(bug.Plain, 0))
		}
	}
}

func TestStalledUpdateIsReported(t *testing.T) {
	r := of(finding.Result{Cluster: cluster.Status{Version: "4.15.1", UpdatingFrom: "4.15.0", Stalled: true, StuckOn: []string{"dns"}}})
	if got := r.Comment().Render(bug.Plain, 0); r.Verdict() != "stalled" || !strings.Contains(got, "The update to 4.15.1 is stuck on dns.") {
		t.Errorf("verdict %q: %s", r.Verdict(), got)
	}
}

func TestOnlyAClearLeadCountsAsFailingFirst(t *testing.T) {
	for lag, want := range map[time.Duration]string{
		7 * time.Second: "No known problem matches: the operators dns and console are unhealthy.",
		5 * time.Minute: "No known problem matches: the dns operator failed first, then console.",
	} {
		r := of(finding.Result{Unexplained: []finding.Condition{
			{Operator: "dns", Condition: "Degraded", Since: noon},
			{Operator: "console", Condition: "Degraded", Since: noon.Add(lag), Message: "its own words"},
		}})
		if got := plain(r.Headline()); got != want {
			t.Errorf("after %v: %q, want %q", lag, got, want)
		}
		if quoted := strings.Contains(r.Comment().Render(bug.Plain, 0), "its own words"); quoted != (lag < time.Minute) {
			t.Errorf("after %v: the second operator is quoted: %v", lag, quoted)
		}
	}
}

func TestAnUnexplainedFailureIsQuotedUnlessItCameLater(t *testing.T) {
	for lag, want := range map[time.Duration]bool{-5 * time.Minute: true, 7 * time.Second: true, 5 * time.Minute: false} {
		got := of(finding.Result{
			Findings:    []finding.Finding{class("a", 0)},
			Unexplained: []finding.Condition{{Operator: "dns", Condition: "Degraded", Since: noon.Add(lag), Message: "its own words"}},
		}).Comment().Render(bug.Plain, 0)
		if strings.Contains(got, "its own words") != want || strings.Contains(got, "Also degraded: dns") == want {
			t.Errorf("after %v:\n%s", lag, got)
		}
	}
}

func TestNobodyIsAskedForTheMustGatherThatTheyGave(t *testing.T) {
	r := of(finding.Result{Input: finding.Text, Findings: []finding.Finding{defect("a", finding.Possible)}})
	r.Sources = append(r.Sources, Source{Name: "mg.tar", Reporter: true, Result: &finding.Result{Input: finding.MustGather}})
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
	if got, _ := r.Duplicate(); got != end || r.Verdict() != before {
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
	long := strings.Repeat("word ", 5000)
	var r finding.Result
	for i := range 40 {
		f := class(fmt.Sprint("finding-", i), 0)
		f.Evidence = slices.Repeat([]finding.Evidence{{File: "a", Line: 1, Text: long}}, 20)
		r.Findings = append(r.Findings, f)
		r.Unexplained = append(r.Unexplained, finding.Condition{Operator: fmt.Sprint("operator-", i), Reason: long, Message: long})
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

func TestAComplaintIsQuotedOnlyWhereItAddsSomething(t *testing.T) {
	const message = `Node w1 is reporting: "error enabling units"`
	operator := func(message string) []finding.Condition {
		return []finding.Condition{{Operator: "machine-config", Condition: "Degraded", Message: message}}
	}
	for name, test := range map[string]struct {
		result     finding.Result
		conclusion string
		quoted     bool
	}{
		"alone": {
			finding.Result{State: finding.State{Operators: []finding.Operator{{Name: "dns", Available: true}}}},
			"No known problem matches, but the worker pool is degraded.", true,
		},
		"beside an operator that gives no detail": {
			finding.Result{Unexplained: operator("pool degraded: true")},
			"No known problem matches: the machine-config operator is degraded.", true,
		},
		"beside an operator that repeats it": {
			finding.Result{Unexplained: operator(`pool degraded: true, reason: Node w1 is reporting: \"error enabling units\"`)},
			"No known problem matches: the machine-config operator is degraded.", false,
		},
		"beside a finding": {
			finding.Result{Findings: []finding.Finding{{ID: "x", Title: "A unit is missing", Confidence: finding.Confirmed}}},
			"Known problem: A unit is missing.", false,
		},
	} {
		test.result.Complaints = []finding.Condition{{Operator: "worker pool", Condition: "Degraded", Message: message}}
		d := diagnose(&test.result, nil)
		if got := d.conclusion(); got != test.conclusion || d.tone() == calm {
			t.Errorf("%s: the conclusion is %q, in the tone %s", name, got, d.tone())
		}
		if got := d.complaints() != nil; got != test.quoted {
			t.Errorf("%s: quoted is %v", name, got)
		}
	}
}

func TestAPlannedRebootIsNamedButCausesNoComment(t *testing.T) {
	r := Report{Sources: []Source{{Name: "gather", Result: &finding.Result{
		Input: finding.MustGather, Cluster: cluster.Status{Rebooting: []string{"master-1"}},
		SideEffects: []finding.Condition{{Operator: "etcd", Condition: "Degraded", Message: "2 of 3 members are available"}},
	}}}}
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
