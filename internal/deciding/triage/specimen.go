package triage

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/fingerprint"
	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A Specimen is what a bug knows of one failure, for writing a signature.
type Specimen struct {
	// Print is zero if the bug shows no failure.
	fingerprint.Print
	Cause     rootcause.Cause
	Snapshot  *cluster.Snapshot
	Component string
	// Original is the bug where the work is, which may be the one in hand.
	Original *bug.Summary
	FixedIn  []string
	// Blocker is set if either bug has UpgradeBlocker, or this one's update has stalled.
	Blocker bool
	// Quoted is set if the bug only quotes the error of others.
	Quoted bool
	// Restricted is set if the bug in hand is.
	Restricted bool
	// Lesson is nil if the team has taught nothing.
	Lesson *group.Lesson
}

// FindSpecimen returns the failure that the team has taught, or else the likeliest that is
// specific, or else the likeliest. Only the plan's Needs mean anything.
func FindSpecimen(f *Facts, p *config.Project, now time.Time) (Specimen, Plan) {
	g := grouper{newDecision(f, p, now).others()}
	assessor(g).assess()
	prints := g.public().prints
	if len(prints) == 0 {
		return Specimen{}, g.plan
	}
	taught := slices.IndexFunc(prints, func(p seenPrint) bool { return g.lessonOn(p.Text) != nil })
	specific := slices.IndexFunc(prints, func(p seenPrint) bool { return !p.General })
	if taught < 0 {
		taught = max(specific, 0)
	}
	s := g.specimenOf(prints[taught])
	return s, g.plan
}

func (g grouper) lessonOn(text string) *group.Lesson {
	if own := (learner{g}).ownLesson(text); own != nil {
		return own
	}
	for _, known := range g.groupsOf(text) {
		if known.Lesson != nil && g.nameable(known.Lesson.Bug) != nil {
			return known.Lesson
		}
	}
	return nil
}

func (g grouper) specimenOf(seen seenPrint) Specimen {
	d := seen.reading.report.Diagnosis
	s := Specimen{Print: seen.Print, Snapshot: d.Result.Snapshot, Original: &g.bug.Summary, Lesson: g.lessonOn(seen.Text)}
	for _, p := range slices.Backward(d.Problems) {
		for _, c := range slices.Backward(p.Causes) {
			if fingerprint.Of(d, diagnosis.Problem{Causes: []rootcause.Cause{c}})[0] == seen.Print {
				s.Cause, s.Component = c, p.Component
			}
		}
	}
	original := g.bug.DuplicateOf
	if groups := g.groupsOf(seen.Text); original == "" && len(groups) > 0 && !groups[0].Split() {
		original = groups[0].Original
	}
	if chain := g.chain(original); len(chain) > 0 && g.nameable(chain[len(chain)-1].Key) != nil {
		s.Original = chain[len(chain)-1]
	}
	s.Quoted = s.Cause.Chain == nil || s.Cause.Reason == rootcause.Unknown && s.Cause.ErrorAt == cluster.Place{} && s.Cause.Adrift()
	s.Restricted = g.bug.Audience != bug.Open
	keyword := g.project.Keywords.UpgradeBlocker
	s.Blocker = g.bug.HasKeyword(keyword) || s.Original.HasKeyword(keyword) || d.Status().Stalled
	s.Component, s.FixedIn = cmp.Or(s.Component, s.Original.Component), fixedIn(s.Original)
	return s
}
