package diagnosis_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

var noon = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)

func after(minutes int) time.Time { return noon.Add(time.Duration(minutes) * time.Minute) }

// class returns a confirmed finding that began some minutes after noon, and breaks an operator of its own.
func class(id string, minutes int, explainedBy ...string) finding.Finding {
	return finding.Finding{
		ID: id, Kind: finding.Class, Confidence: finding.Confirmed, Blocks: finding.BlocksYes, Since: after(minutes),
		ExplainedBy: explainedBy, AccountsFor: []finding.ConditionRef{{Operator: id, Condition: "Degraded"}},
	}
}

func with(f finding.Finding, change func(*finding.Finding)) finding.Finding {
	change(&f)
	return f
}

func asBug(f *finding.Finding)      { f.Kind = finding.Bug }
func asPossible(f *finding.Finding) { f.Confidence = finding.Possible }
func asSymptom(f *finding.Finding)  { f.Symptom = true }

func degraded(name string, minutes int, message string) cluster.Operator {
	return cluster.Operator{Object: cluster.Object{
		Ref:        cluster.Ref{Kind: "ClusterOperator", Name: name},
		Conditions: cluster.Conditions{{Type: "Degraded", Status: "True", Message: message, Since: after(minutes)}},
	}}
}

// gathered returns the result of a must-gather that was taken at one o'clock.
func gathered(operators []cluster.Operator, findings ...finding.Finding) *finding.Result {
	snapshot := &cluster.Snapshot{Now: after(60), Clock: cluster.Recorded, Operators: operators}
	return &finding.Result{Input: finding.MustGather, Snapshot: snapshot, Findings: findings}
}

// outline writes the problems in order, each with its effects after a <.
func outline(d diagnosis.Diagnosis) string {
	var problems []string
	for _, p := range d.Problems {
		parts := []string{p.Subject()}
		for _, f := range p.Effects {
			parts = append(parts, f.ID)
		}
		problems = append(problems, strings.Join(parts, " < "))
	}
	return string(d.Verdict) + ": " + strings.Join(problems, "; ")
}

const (
	invalid = `ConfigMap "a" is invalid: metadata.name: Required value`
	refused = "dial tcp 192.0.2.1:443: connect: connection refused"
)

func TestWhatLeads(t *testing.T) {
	type (
		findings  = []finding.Finding
		operators = []cluster.Operator
	)
	silent := operators{degraded("dns", 0, "")}
	outranked := with(class("b", 0), func(f *finding.Finding) { f.OutrankedBy = []string{"a"} })
	aside := with(class("a", 0), func(f *finding.Finding) { f.AccountsFor = nil })
	for name, test := range map[string]struct {
		findings  findings
		operators operators
		want      string
	}{
		"a bug to name":               {findings{class("a", 0), with(class("b", 30), asBug)}, nil, "known: b; a"},
		"certainty":                   {findings{with(with(class("a", 0), asBug), asPossible), class("b", 0)}, nil, "known: b; a"},
		"the earliest":                {findings{class("a", 30), class("b", 0)}, nil, "known: b; a"},
		"far earlier, though unsure":  {findings{class("a", 30), with(class("b", 0), asPossible)}, nil, "known: b; a"},
		"what outranks the earliest":  {findings{class("a", 30), outranked}, nil, "known: a; b"},
		"the cause of what outranks":  {findings{class("c", 40), outranked, class("a", 30, "c")}, nil, "known: c < a; b"},
		"a cause, though later":       {findings{class("a", 30), class("b", 0, "a"), class("c", 0, "b")}, nil, "known: a < b < c"},
		"what breaks an operator":     {findings{aside, class("b", 30)}, nil, "known: b; a"},
		"an earlier operator":         {findings{class("a", 20)}, silent, "symptom: unknown in dns; a"},
		"a finding at much that time": {findings{class("a", 2)}, silent, "known: a; unknown in dns"},
		"a cause over its symptom": {
			findings{with(class("dns", 0), asSymptom)}, operators{degraded("dns", 0, invalid)}, "traced: invalid-object in dns < dns",
		},
		"a cause over an earlier symptom": {
			findings{with(class("a", 0), asSymptom)}, operators{degraded("dns", 30, refused)}, "traced: connection in dns; a",
		},
		"a symptom, with nothing deeper": {findings{with(class("dns", 0), asSymptom)}, silent, "symptom: dns"},
		"what cannot heal, over a known time-out": {
			findings{class("dns", 0)}, operators{degraded("dns", 0, refused), degraded("etcd", 0, invalid)},
			"traced: invalid-object in etcd; dns",
		},
		"each finding with its own cause": {
			findings{class("dns", 0), class("etcd", 1), class("z", 2)},
			operators{degraded("dns", 0, refused), degraded("etcd", 1, `secret "a" not found`)}, "known: etcd; z; dns",
		},
	} {
		check.Equal(t, name, outline(diagnosis.Of(gathered(test.operators, test.findings...), diagnosis.Options{})), test.want)
	}
}

func TestRejectionLeavesTheSymptoms(t *testing.T) {
	r := gathered([]cluster.Operator{degraded("a", 0, ""), degraded("b", 0, "")},
		class("a", 0), with(class("b", 0, "a"), asSymptom), with(class("c", 0, "b"), asSymptom))
	check.Equal(t, "before", outline(diagnosis.Of(r, diagnosis.Options{})), "known: a < b < c")

	d := diagnosis.Of(r, diagnosis.Options{Rejected: []string{"A"}})
	check.Equal(t, "after", outline(d), "symptom: unknown in a; b < c")
	check.Equal(t, "shown", d.Shows("a"), false)
	check.Equal(t, "explained by", d.Findings()[0].ExplainedBy, []string{})
	check.Equal(t, "unexplained", d.Unexplained[0].Operator, "a")
	check.Equal(t, "the result is as it was", outline(diagnosis.Of(r, diagnosis.Options{})), "known: a < b < c")
}

func TestSettlingExcusesAllButBugs(t *testing.T) {
	updating := func(f finding.Finding, stalled bool) diagnosis.Diagnosis {
		r := gathered([]cluster.Operator{degraded("dns", 55, refused)}, f)
		r.Snapshot.Status = cluster.Status{UpdatingFrom: "4.16.1", Stalled: stalled}
		return diagnosis.Of(r, diagnosis.Options{})
	}
	d := updating(class("dns", 55), false)
	check.Equal(t, "a class", outline(d), "settling: ")
	check.Equal(t, "findings", d.Findings(), []finding.Finding{})
	check.Equal(t, "unexplained, side effects", []int{len(d.Unexplained), len(d.SideEffects)}, []int{0, 1})
	check.Equal(t, "troubled", d.Troubled(), false)
	check.Equal(t, "a bug", outline(updating(with(class("dns", 55), asBug), false)), "known: dns")
	check.Equal(t, "stalled", outline(updating(class("dns", 55), true)), "known: dns")
}

func TestUpgradeableNeverLeadsDuringAnUpdate(t *testing.T) {
	r := gathered(nil, with(class("a", 0), func(f *finding.Finding) { f.Blocks = finding.BlocksMinor }))
	check.Equal(t, "at rest", outline(diagnosis.Of(r, diagnosis.Options{})), "known: a")
	r.Snapshot.Status = cluster.Status{UpdatingFrom: "4.16.1", Stalled: true}
	d := diagnosis.Of(r, diagnosis.Options{})
	check.Equal(t, "updating", outline(d), "symptom: ")
	check.Equal(t, "advisories", len(d.Advisories), 1)
}

func TestRoutingUsesTheTeamsNames(t *testing.T) {
	r := gathered([]cluster.Operator{degraded("dns", 0, invalid)})
	d := diagnosis.Of(r, diagnosis.Options{Components: component.Map{Names: map[string]string{"Networking / DNS": "Edge"}}})
	check.Equal(t, "component", d.Causes()[0].Component, "Edge")
	check.Equal(t, "already there", d.Misrouted("edge"), false)
	check.Equal(t, "elsewhere", d.Misrouted("Unknown"), true)
}
