package finding

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A Condition is an operator's report that it is unhealthy.
type Condition struct {
	Operator string `json:"operator"`
	// Condition is "Available" for Available=False, and otherwise a type that is true.
	Condition string `json:"condition"`
	Reason    string `json:"reason"`
	Message   string `json:"message"`
	// Gist is the message without its lines that are known side effects, if it has both sorts.
	Gist  string    `json:"gist,omitempty"`
	Since time.Time `json:"since,omitzero"`
	File  string    `json:"file,omitempty"`
	Line  int       `json:"line,omitempty"`
}

// ReportedBy returns a condition of the snapshot as somebody's report.
func ReportedBy(who string, c cluster.Condition) Condition {
	return Condition{
		Operator: who, Condition: c.Type, Reason: c.Reason, Message: c.Message,
		Since: c.Since, File: c.File, Line: c.Line,
	}
}

// Unhealthy returns the operators' bad conditions, in the order in which they began.
func Unhealthy(s *cluster.Snapshot) []Condition {
	var all []Condition
	for _, o := range s.Operators {
		for _, c := range o.Unhealthy() {
			all = append(all, ReportedBy(o.Name, c))
		}
	}
	slices.SortStableFunc(all, func(a, b Condition) int {
		if a.Since.IsZero() || b.Since.IsZero() {
			return b.Since.Compare(a.Since) // an unknown time goes last
		}
		return a.Since.Compare(b.Since)
	})
	return all
}

// Failing returns the failures that the cluster's version and its pools report. Their
// Operator is "cluster version", or such as "worker pool".
func Failing(s *cluster.Snapshot) []Condition {
	var all []Condition
	if s.Version != nil && s.Version.Conditions.Get("Failing").IsTrue() {
		all = append(all, ReportedBy("cluster version", s.Version.Conditions.Get("Failing")))
	}
	for _, p := range s.Pools {
		if c, degraded := p.Degradation(); degraded {
			c.Type = "Degraded"
			all = append(all, ReportedBy(p.Name+" pool", c))
		}
	}
	return all
}

// Complaints is [Failing], without what only names operators that say it better.
func Complaints(s *cluster.Snapshot) []Condition {
	return slices.DeleteFunc(Failing(s), func(c Condition) bool { return passesOn(s, c) })
}

// passesOn reports whether a complaint only names operators that say it better.
func passesOn(s *cluster.Snapshot, complaint Condition) bool {
	silent := func(name string) bool {
		return !slices.ContainsFunc(s.Operators, func(o cluster.Operator) bool {
			return o.Name == name && len(o.Unhealthy()) > 0
		})
	}
	named := cluster.AwaitedIn(complaint.Message)
	return strings.HasPrefix(complaint.Reason, "ClusterOperator") && named != nil && !slices.ContainsFunc(named, silent)
}

// A ConditionRef names one condition of one operator.
type ConditionRef struct {
	Operator  string `json:"operator"`
	Condition string `json:"condition"`
}

// Ref names the condition.
func (c Condition) Ref() ConditionRef { return ConditionRef{c.Operator, c.Condition} }

// A Remark is what the catalogue knows of an unhealthy condition, apart from any finding.
type Remark struct {
	ConditionRef
	// SideEffect is set if its whole message is known to follow from other trouble,
	// or if it is one that a planned reboot causes.
	SideEffect bool `json:"sideEffect,omitempty"`
	// Gist is as in [Condition].
	Gist string `json:"gist,omitempty"`
}

// RemarkOn returns the remark on a condition, or a zero one.
func (r *Result) RemarkOn(c ConditionRef) Remark {
	if i := slices.IndexFunc(r.Remarks, func(remark Remark) bool { return remark.ConditionRef == c }); i >= 0 {
		return r.Remarks[i]
	}
	return Remark{}
}

// Unexplained returns the unhealthy conditions that no finding accounts for, and that
// are not known to follow from other trouble.
func (r *Result) Unexplained() []Condition {
	var all []Condition
	for _, c := range Unhealthy(r.Snapshot) {
		accounts := func(f Finding) bool { return slices.Contains(f.AccountsFor, c.Ref()) }
		if remark := r.RemarkOn(c.Ref()); !remark.SideEffect && !slices.ContainsFunc(r.Findings, accounts) {
			c.Gist = remark.Gist
			all = append(all, c)
		}
	}
	return all
}
