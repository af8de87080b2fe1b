// Package triage decides what should be true of a bug. It does no I/O and reads
// no clock: Decide turns facts into a plan, so a dry run, a real run and a test
// all see the same decision, and a repeated or reordered event does no harm.
package triage

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// Decide works out what to do about a bug. If the plan has Needs it is not
// ready: fetch those into the facts, and decide again.
func Decide(f *Facts, p *config.Project, now time.Time) Plan {
	d := newDecision(f, p, now)
	d.run(Commands, d.runCommands)
	if !d.plan.Needs.None() {
		return d.finish()
	}
	d.assess()
	switch {
	case d.waiting:
	case d.record.Muted:
		d.because("The bot is muted on this bug, so it only answers commands.")
		d.run(Stale, d.keepStale)
	default:
		d.run(UpgradeBlocker, d.keepBlocker)
		d.run(Report, d.keepReports)
		d.run(TriageLabel, d.keepTriageLabel)
		d.run(AskForData, d.askForData)
		d.run(Stale, d.keepStale)
	}
	// Answers come last, since /dejabug explain quotes the other features.
	d.run(Commands, d.answerCommands)
	return d.finish()
}

// DecideChores is the part of Decide that the sweep is about. It needs neither
// other bugs nor the index, so it is cheap enough to run on a whole project.
func DecideChores(f *Facts, p *config.Project, now time.Time) Plan {
	d := newDecision(f, p, now)
	if !d.record.Muted {
		d.run(UpgradeBlocker, d.blockerChores)
		d.run(Stale, d.keepStale)
	}
	return d.finish()
}

// A decision is a plan in the making. Its bug and record show the effect of the
// actions so far, so that each feature builds on the ones before it and one look
// is always enough.
type decision struct {
	facts   *Facts
	project *config.Project
	now     time.Time

	bug    bug.Bug
	record Record
	plan   Plan

	feature Feature
	group   string

	// waiting is set while the other features wait for a command, which might
	// change everything.
	waiting bool
	answers []answer

	// knownSources saves parsing every comment again.
	knownSources []Source
	assessments  []assessment
}

func newDecision(f *Facts, p *config.Project, now time.Time) *decision {
	d := &decision{facts: f, project: p, now: now, bug: cloneBug(f.Bug), record: f.Record.clone()}
	maps.DeleteFunc(d.record.Refused, func(_ string, r Refusal) bool { return now.Sub(r.At) >= refusalPause })
	return d
}

// run lets one feature decide. With writing off its actions are only shown, and
// what it did to the bug and the record is undone.
func (d *decision) run(feature Feature, decide func()) {
	d.feature, d.group = feature, string(feature)
	if !d.mayWrite(feature) {
		b, r := cloneBug(&d.bug), d.record.clone()
		defer func() { d.bug, d.record = b, r }()
	}
	decide()
}

func (d *decision) mayWrite(f Feature) bool {
	switch p := d.project; f {
	case Commands:
		return p.Commands.Write
	case Report:
		return p.Report.Write
	case UpgradeBlocker:
		return p.UpgradeBlocker.Write
	case Stale:
		return p.Stale.Write
	case TriageLabel:
		return p.TriageLabel.Write
	case AskForData:
		return p.AskForData.Write
	}
	return false
}

func (d *decision) finish() Plan {
	d.plan.Record, d.plan.Snapshot = d.record, d.snapshot()
	return d.plan
}

func cloneBug(b *bug.Bug) bug.Bug {
	c := *b
	c.Keywords = slices.Clone(b.Keywords)
	c.Comments = slices.Clip(b.Comments)
	c.History = slices.Clip(b.History)
	return c
}

// because notes why the current feature did, or did not do, something.
func (d *decision) because(format string, args ...any) {
	d.confide(bug.Open, format, args...)
}

// confide is because for a reason that only one audience may learn.
func (d *decision) confide(audience bug.Audience, format string, args ...any) {
	d.plan.Reasons = append(d.plan.Reasons, Reason{d.feature, fmt.Sprintf(format, args...), audience})
}

// revisit asks for another look, at the latest after the given time.
func (d *decision) revisit(after time.Duration) {
	if d.plan.Revisit == 0 || after < d.plan.Revisit {
		d.plan.Revisit = after
	}
}
