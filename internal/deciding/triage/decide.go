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
	commands := &commandRunner{decision: d}
	d.run(Commands, commands.runCommands)
	if !d.plan.Needs.None() {
		return d.finish()
	}
	assessor{d.others()}.assess()
	if !d.plan.Needs.None() {
		return d.finish()
	}
	groups := grouper{d.others()}
	d.run(Commands, func() { commands.learnt = learner{groups}.learn() })
	switch {
	case commands.waiting:
	case d.record.Muted:
		d.because("The bot is muted on this bug, so it only answers commands.")
		d.run(Report, reportFeature{decision: d}.dropLostSources)
		d.run(Stale, staleFeature{d}.keepStale)
	default:
		d.run(UpgradeBlocker, blockerFeature{d}.keepBlocker)
		routeFeature{d}.keepRouted()
		d.run(Report, reportFeature{d, commands.answersFor}.keepReports)
		d.run(TriageLabel, func() { keepTriageLabel(d) })
		d.run(AskForData, func() { askForData(d) })
		d.run(Stale, staleFeature{d}.keepStale)
	}
	d.run(Report, outbreakFeature{groups}.keepOutbreak)
	d.run(Digest, digestPoster{d}.keepDigest)
	blockerFeature{d}.retractImpact()
	d.run(Commands, learner{groups}.retractAnswers)
	d.run(Report, retractor{d.others()}.retract)
	// Answers come last, since /dejabug explain quotes the other features.
	d.run(Commands, commands.answerCommands)
	groups.join()
	takeNote(d)
	return d.finish()
}

// DecideSweep is the part of Decide that the sweep is about. It needs neither
// other bugs nor the index, so it is cheap enough to run on a whole project.
func DecideSweep(f *Facts, p *config.Project, now time.Time) Plan {
	d := newDecision(f, p, now)
	if !d.record.Muted {
		d.run(UpgradeBlocker, blockerFeature{d}.sweepTasks)
		d.run(Stale, staleFeature{d}.keepStale)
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
	batch   string

	// heldBack counts the actions that were left out, because the tracker has refused them.
	heldBack int

	// knownSources saves parsing every comment again.
	knownSources []Source
	assessments  []assessment
}

func newDecision(f *Facts, p *config.Project, now time.Time) *decision {
	d := &decision{facts: f, project: p, now: now, bug: cloneBug(f.Bug), record: f.Record.clone()}
	maps.DeleteFunc(d.record.Refused, func(_ string, r Refusal) bool { return now.Sub(r.At) >= RefusalPause })
	return d
}

// run lets one feature decide. With writing off its actions are only shown, and
// what it did to the bug and the record is undone.
func (d *decision) run(feature Feature, decide func()) {
	d.feature, d.batch = feature, string(feature)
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
	case Route:
		return p.Route.Write
	case Digest:
		return p.Digest.Write
	}
	return false
}

func (d *decision) finish() Plan {
	d.plan.Record, d.plan.Baseline = d.record, baseline(d)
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
	d.becauseFor(bug.Open, format, args...)
}

// becauseFor notes a reason that only one audience may read.
func (d *decision) becauseFor(audience bug.Audience, format string, args ...any) {
	d.plan.Reasons = append(d.plan.Reasons, Reason{d.feature, fmt.Sprintf(format, args...), audience})
}

// revisit asks for another look, at the latest after the given time.
func (d *decision) revisit(after time.Duration) {
	if d.plan.Revisit == 0 || after < d.plan.Revisit {
		d.plan.Revisit = after
	}
}

// whyQuiet says why the bot volunteers nothing about the bug, or returns "".
func (d *decision) whyQuiet() string {
	if d.facts.Asked {
		return ""
	}
	return d.whyQuietUnasked()
}

func (d *decision) whyQuietUnasked() string {
	switch {
	case d.record.Muted:
		return "the bot is muted"
	case d.whySettled() != "" && !d.record.AskedWhenSettled:
		return d.whySettled()
	case d.record.Round > 0:
		return ""
	case d.bug.Created.Before(d.project.Start):
		return "it was filed before " + date(d.project.Start)
	case d.bug.ClonedFrom != "":
		return "it is a clone"
	}
	return ""
}

// whySettled says why the bug needs no more triage, or returns "".
func (d *decision) whySettled() string {
	switch {
	case d.bug.Closed:
		return "it is closed"
	case matchRules(d.project.FixPosted, &d.bug.Summary) != "":
		return "a fix is posted"
	}
	return ""
}
