// Package diagnosis draws the conclusion from a scan.
//
// A scan gives two kinds of knowledge that know nothing of each other: the
// findings of signatures, and a snapshot in which rootcause traces causes. [Of]
// joins them into problems, sets aside what is only settling, ranks the rest, and
// names each problem's component.
//
// Nothing else chooses a lead, a verdict or a component. The JSON, the terminal,
// the page, the comment, the labels and the keywords all take them from a
// [Diagnosis]. It is never stored: it is drawn afresh from the stored result, so a
// correction or a better tracer reaches every bug without a download.
package diagnosis

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Verdict is a kind of conclusion.
type Verdict string

// The verdicts.
const (
	Known    Verdict = "known"    // a signature names the cause
	Traced   Verdict = "traced"   // the cause is in the source, and no signature names it
	Symptom  Verdict = "symptom"  // something is unhealthy, and its cause is not in the source
	Settling Verdict = "settling" // something is under way, and no trouble has lasted longer than is usual
	Healthy  Verdict = "healthy"  // the cluster's state, with nothing wrong
	None     Verdict = "none"     // text or logs with nothing in them
)

// A Diagnosis is the conclusion about one source.
type Diagnosis struct {
	// Result is what it was drawn from. Its findings are not for showing: they
	// have no order, and include those that are rejected or only settling.
	Result *finding.Result

	Verdict Verdict
	// Problems are independent of each other, and the first leads.
	Problems []Problem
	// Advisories are worth fixing, but never lead a report or cause one.
	Advisories []finding.Finding
	// UnderWay is set while new trouble is put down to an install, an update or a reboot.
	UnderWay Activity

	// Unexplained are the operators' unhealthy conditions that no finding accounts
	// for, in the order in which they began. A traced cause may cover them.
	Unexplained []finding.Condition
	// SideEffects are those that would mislead as a lead: their message is known
	// to follow from other trouble, or they are only settling.
	SideEffects []finding.Condition
}

// Options fit a diagnosis to one bug and one team.
type Options struct {
	// Rejected are the ids of signatures that a person has ruled out. Whatever they
	// accounted for is diagnosed as if they had not matched.
	Rejected []string
	// PlatformOnly leaves out the problems of users' own workloads. It keeps those of
	// which the source does not say whose they are.
	PlatformOnly bool
	Components   component.Map
	// Causes, unless nil, is what [Trace] gave for the same result.
	Causes []rootcause.Cause
}

// Trace is the slow part of [Of], and needs no options.
func Trace(r *finding.Result) []rootcause.Cause {
	return rootcause.Trace(r.Snapshot, named(r.Findings))
}

// Of draws the conclusion from a result, which it does not change.
func Of(r *finding.Result, o Options) Diagnosis {
	d := Diagnosis{Result: r, UnderWay: underWay(r.Snapshot)}
	findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool {
		return o.rejects(f) || d.excusesFinding(f)
	})
	if o.Causes == nil {
		o.Causes = Trace(r)
	}
	causes := slices.DeleteFunc(slices.Clone(o.Causes), func(c rootcause.Cause) bool {
		if c.Culprit().Told && !c.Explained() && len(findings) > 0 {
			return true // a signature says more than the reporter did
		}
		return o.PlatformOnly && !c.Platform && !c.Nameless() || d.excusesCause(c, findings) || d.isSideEffect(c)
	})
	findings, d.Advisories = d.partAdvisories(findings)
	d.Problems = d.rank(d.joinInstall(findings, causes))
	for i := range d.Problems {
		d.Problems[i].route(o.Components)
		d.Problems[i].borrowAdvice()
	}
	d.sortConditions(findings)
	d.Verdict = d.conclude()
	return d
}

// Empty returns the diagnosis of no source at all.
func Empty() Diagnosis {
	return Diagnosis{Result: &finding.Result{Snapshot: &cluster.Snapshot{}}, Verdict: None}
}

func (o Options) rejects(f finding.Finding) bool {
	return slices.ContainsFunc(o.Rejected, func(id string) bool { return strings.EqualFold(id, f.ID) })
}

// named returns the objects that confirmed findings are about. Those of a rejected
// one count too: its explanation was wrong, but they are still unhealthy.
func named(findings []finding.Finding) []cluster.Ref {
	var objects []cluster.Ref
	for _, f := range findings {
		if f.Confidence == finding.Confirmed && !f.Advisory {
			objects = append(objects, f.Objects...)
		}
	}
	return objects
}

func (d *Diagnosis) partAdvisories(all []finding.Finding) (others, advisories []finding.Finding) {
	for _, f := range all {
		// What only refuses the next update is never why the present one is in trouble.
		if f.Blocks == finding.BlocksMinor && d.Status().UpdatingFrom != "" {
			f.Advisory = true
		}
		if f.Advisory {
			advisories = append(advisories, f)
		} else {
			others = append(others, f)
		}
	}
	return others, advisories
}

func (d *Diagnosis) conclude() Verdict {
	switch {
	case len(d.Problems) > 0:
		return d.Problems[0].Verdict()
	case d.UnderWay != "":
		return Settling
	case d.Status().Stalled || len(d.Unexplained)+len(d.SideEffects) > 0:
		return Symptom
	case d.Result.Input.Provides().State:
		return Healthy
	}
	return None
}

// Status returns the cluster's version and the state of its update.
func (d Diagnosis) Status() cluster.Status { return d.Result.Snapshot.Status }

// Lead returns the problem that decides the verdict, or a zero one.
func (d Diagnosis) Lead() Problem {
	if len(d.Problems) == 0 {
		return Problem{}
	}
	return d.Problems[0]
}

// Findings returns those that stand: each problem's own, then their effects, then the advisories.
func (d Diagnosis) Findings() []finding.Finding {
	own, effects := []finding.Finding{}, []finding.Finding(nil)
	for _, p := range d.Problems {
		if p.Finding != nil {
			own = append(own, *p.Finding)
		}
		effects = append(effects, p.Effects...)
	}
	return append(own, slices.Concat(effects, d.Advisories)...)
}

// Causes returns the problems' causes, the likeliest first.
func (d Diagnosis) Causes() []rootcause.Cause {
	causes := []rootcause.Cause{}
	for _, p := range d.Problems {
		causes = append(causes, p.Causes...)
	}
	return causes
}

// Troubled reports whether something is wrong that is more than a side effect.
func (d Diagnosis) Troubled() bool {
	return d.Verdict != Settling && (len(d.Problems)+len(d.Unexplained) > 0 || d.Status().Stalled)
}

// Shows reports whether a signature's finding stands.
func (d Diagnosis) Shows(id string) bool {
	return slices.ContainsFunc(d.Findings(), func(f finding.Finding) bool { return f.ID == id })
}

// Misrouted reports whether the lead has an owner, and a bug in some component is not with it.
func (d Diagnosis) Misrouted(current string) bool {
	owner := d.Lead().Component
	return owner != "" && !component.Same(owner, current)
}
