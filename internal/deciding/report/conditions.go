package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// conditions tells of what is unhealthy, and belongs to no problem.
func (t telling) conditions() []chapter {
	sideEffects := "Usually a side effect"
	if t.Diagnosis.Verdict == diagnosis.Settling {
		sideEffects = "Unhealthy for now"
	}
	var complaints []finding.Condition
	if len(t.Problems) == 0 && t.Diagnosis.Verdict != diagnosis.Settling {
		complaints = finding.Complaints(t.Result.Snapshot)
	}
	return []chapter{
		t.reporters("Unexplained", t.Untraced(), len(t.Problems) == 0),
		t.reporters("The cluster reports", complaints, true),
		t.reporters(sideEffects, t.SideEffects, false),
		t.crashes(),
	}
}

// reporters quotes each operator's conditions where there is room. A comment only
// names them, and quotes the first if it has nothing better.
func (t telling) reporters(title string, conditions []finding.Condition, quoteFirst bool) chapter {
	c := chapter{Title: title}
	var clauses []string
	for _, r := range byReporter(conditions) {
		text := join(", ", r.state(), onset(r.conditions[0].Since, t.Result.Snapshot))
		c.Sections = append(c.Sections, section{Label: r.name, Text: words(text), Quotes: t.citable(r.evidence())})
		clauses = append(clauses, r.name+" is "+r.state())
	}
	if t.full || clauses == nil {
		return c
	}
	brief := remark(title, series(clauses, commentOperators))
	if quoteFirst {
		brief.Quotes = first(c.Sections[0].Quotes, commentExcerpts)
	}
	return untitled(brief)
}

// affected names the unhealthy operators that findings account for, and that no chain shows.
func (t telling) affected() section {
	var names []string
	for _, f := range t.Findings() {
		for _, c := range f.AccountsFor {
			if !t.Covers(c.Operator) && !slices.Contains(names, c.Operator) {
				names = append(names, c.Operator)
			}
		}
	}
	return remark("Operators affected", series(names, commentOperators))
}

// crashes lists the platform's containers that crash or have panicked, where no problem covers them.
func (t telling) crashes() chapter {
	s := section{Label: "Crashing"}
	for _, c := range t.Result.Snapshot.Crashes {
		if t.full && !t.Reaches(c.Namespace) {
			s.Quotes = append(s.Quotes, finding.Evidence{File: c.Container + " in " + c.Namespace, Text: join(", in ", c.Message, c.Frame)})
		}
	}
	return untitled(s)
}

// A reporter is an operator or a pool, with its unhealthy conditions, oldest first.
type reporter struct {
	name       string
	conditions []finding.Condition
}

func byReporter(conditions []finding.Condition) []reporter {
	var all []reporter
	for _, c := range conditions {
		i := slices.IndexFunc(all, func(r reporter) bool { return r.name == c.Operator })
		if i < 0 {
			i, all = len(all), append(all, reporter{name: c.Operator})
		}
		all[i].conditions = append(all[i].conditions, c)
	}
	return all
}

func (r reporter) state() string {
	var states []string
	for _, c := range r.conditions {
		states = append(states, strings.ToLower(strings.Replace(c.Condition, "Available", "Unavailable", 1)))
	}
	return series(slices.Compact(states), len(states))
}

// evidence returns what the operator says about itself.
func (r reporter) evidence() []finding.Evidence {
	var all []finding.Evidence
	for i, c := range r.conditions {
		if i == 0 || c.Message != r.conditions[i-1].Message {
			text := join("\n", conditionStatus(c), cmp.Or(c.Gist, c.Message))
			all = append(all, finding.Evidence{File: c.File, Line: c.Line, Text: text})
		}
	}
	return all
}

// conditionStatus spells a condition as oc does: "Degraded=True (Reason)".
func conditionStatus(c finding.Condition) string {
	status := c.Condition + "=True"
	if c.Condition == "Available" {
		status = "Available=False"
	}
	return status + aside(strings.ReplaceAll(c.Reason, "::", ", "))
}
