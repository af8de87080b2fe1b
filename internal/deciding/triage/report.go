package triage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// reportFeature keeps one true report on the bug for each audience.
type reportFeature struct {
	*decision
	// answers reports whether an answer to a command will tell an audience of a change.
	answers func(bug.Audience) bool
}

// keepReports keeps one true report on the bug for each audience.
func (rf reportFeature) keepReports() {
	if why := rf.whyQuiet(); why != "" {
		rf.because("The bot starts no scan or report here, since %s. /retriage asks for one.", why)
	}
	for i := range rf.assessments {
		a := &rf.assessments[i]
		if a.scanning {
			rf.becauseFor(a.audience, "The report waits for a scan.")
			continue
		}
		if rf.whyQuiet() == "" {
			rf.becauseFor(a.audience, "%s", strings.TrimSpace(a.describe()+" "+rf.whyNoBug(a)))
		}
		rf.keepReportAndLesson(a)
	}
}

// dropLostSources is all that is done to a muted bug's reports: evidence that has
// been restricted or deleted goes, and so does a workaround that the team has changed.
func (rf reportFeature) dropLostSources() {
	for i := range rf.assessments {
		a := &rf.assessments[i]
		if told := rf.record.Lessons[a.audience]; rf.hasLostSource(a) || told != "" && told != a.view.Lesson.Digest() {
			rf.keepReportAndLesson(a)
		}
	}
}

func (rf reportFeature) hasLostSource(a *assessment) bool {
	all := assessment{sources: slices.Concat(a.sources, a.leftOut)}
	return all.lacks(rf.record.Reports[a.audience].Sources)
}

func (rf reportFeature) keepReport(a *assessment) {
	news := newsFinder{rf.decision}.hasNews(a)
	newsFinder{rf.decision}.noteJudged(a)
	r := rf.compose(a)
	switch {
	case !rf.plan.Needs.None(): // wording it is slow, and the plan will be made again
		return
	case a.frozen:
		rf.replaceLesson(a)
		return
	}
	existing := rf.existingReport(a.audience)
	doc := r.Comment()
	if len(doc) == 0 {
		if existing == nil {
			return
		}
		doc = withdrawnText()
	}
	posted, remembered := rf.record.Reports[a.audience]
	if !remembered && existing != nil {
		posted = postedAs(existing.Marker)
		posted.Claim = claimOf(r) // no marker holds it
	}
	next := posted.next(r, rf.render(doc), a.resultKeys())
	if a.group != nil {
		next.Print = a.group.Print
	}
	// A report that the record has lost may rest on a source that is now out of reach.
	unsure := !remembered && existing != nil && (!a.read || a.hasFailure() && next.Verdict != posted.Verdict)
	if unsure || next.Digest == posted.Digest {
		return
	}

	if rf.hasLostSource(a) && rf.facts.Tracker.EditComments {
		retractor{rf.others()}.retractNotes(a.audience)
	}
	a.changed = next.concludesOtherwise() && existing != nil
	rf.batch = rf.reportBatch(a.audience)
	if rf.writeReport(revision{next, a.audience, existing, doc, changedText(r), news}) {
		if rf.record.Reports == nil {
			rf.record.Reports = map[bug.Audience]PostedReport{}
		}
		rf.record.Reports[a.audience] = next
	}
}

func (a *assessment) hasFailure() bool {
	return slices.ContainsFunc(a.readings, func(r reading) bool { return r.report.Failure != nil })
}

// reportBatch ties a report to any change of UpgradeBlocker, which it speaks of as made.
func (rf reportFeature) reportBatch(audience bug.Audience) string {
	if audience == bug.Open && slices.ContainsFunc(rf.plan.Actions, func(a Action) bool { return a.Feature == UpgradeBlocker }) {
		return string(UpgradeBlocker)
	}
	return reportMarker(audience)
}

func (rf reportFeature) compose(a *assessment) report.Report {
	r := report.Report{Bugs: a.originals, Group: a.view, Commands: rf.project.Commands.Write && !rf.bug.Closed}
	r.Component = routeFeature{rf.decision}.current(a.lead().Lead().Component)
	r.Restricted = a.audience != bug.Open
	r.TeamRetriages = rf.whoMay(Reporter) == Team
	for _, reading := range a.readings {
		r.Sources = append(r.Sources, reading.report)
	}
	for _, src := range a.leftOut {
		r.LeftOut = append(r.LeftOut, src.Name)
	}
	if a.audience == bug.Open {
		r.Blocker = blockerFeature{rf.decision}.blockerRemark()
		r.Related = rf.worthNaming(related(rf.decision), r)
		rf.plan.Report = r
	}
	return r
}

// worthNaming returns the related bugs, unless they would be the only
// reason for a comment that nobody asked for. Most such likenesses are chance.
func (rf reportFeature) worthNaming(related []report.Related, rest report.Report) []report.Related {
	wanted := rf.project.Report.WordsAlone || rf.record.Round > 0 || rf.existingReport(bug.Open) != nil
	if len(related) == 0 || wanted || len(rest.Comment()) > 0 {
		return related
	}
	rf.because("Some earlier bugs have similar wording, which alone starts no comment. /retriage names them.")
	return nil
}

// existingReport returns the comment that holds an audience's report, or nil.
func (rf reportFeature) existingReport(audience bug.Audience) *bug.Comment {
	return last(rf.bug.Comments, func(c bug.Comment) bool {
		return rf.isSelf(c.Author) && strings.HasPrefix(c.Marker, reportMarker(audience)+"/")
	})
}

// A revision is a report that is about to be written.
type revision struct {
	PostedReport
	audience bug.Audience
	existing *bug.Comment
	// note announces a change of verdict.
	text, note markup.Doc
	// caused is set if new data or a person brought the change about.
	caused bool
}

// writeReport posts or edits a report that has changed, and reports whether it did.
func (rf reportFeature) writeReport(r revision) bool {
	marker, audience := r.marker(r.audience), r.audience
	if r.existing != nil {
		// A restriction that a person put on a public report stays.
		audience = cmp.Or(audience, r.existing.Audience)
	}
	draft := bug.Draft{Marker: marker, Body: rf.render(r.text), Audience: audience}
	// Rather than post a late report on old facts, the next look decides afresh.
	write := Action{Op: AddComment, Key: marker, Comment: draft, IfQuiet: true}
	news := rf.isNews(r)
	canEdit := r.existing != nil && r.existing.Audience == audience && rf.facts.Tracker.EditComments
	switch {
	case !r.caused && !canEdit:
		if r.Before == nil || r.concludesOtherwise() {
			rf.becauseFor(audience, "The report would now read otherwise, but nothing is new on the bug, "+
				"so nobody is notified. /retriage posts it.")
		}
		return false
	case r.Before == nil:
		write.Why = "there is something to report"
		return rf.whyQuiet() == "" && rf.act(write)
	case !canEdit:
		// Someone deleted the report or gave it to others, or the tracker cannot change it.
		write.Why = "the verdict changed"
		return news && rf.act(write)
	}
	write.Op, write.Value, write.Why = EditComment, r.existing.ID, "the report changed"
	if !rf.act(write) {
		return false
	}
	if news && r.Verdict != "" {
		rf.say(notePrefix+marker, audience, r.note, "the verdict changed, and an edit notifies nobody")
	}
	return true
}

// verdictsPerDay bounds the comments that a wavering verdict can cause.
const verdictsPerDay = 5

// isNews reports whether a revision is worth notifying people about.
func (rf reportFeature) isNews(r revision) bool {
	if !r.caused || !r.concludesOtherwise() || rf.whyQuiet() != "" {
		return false
	}
	// The answer to a command stands in for a note, and for a report that says nothing.
	edited := r.existing != nil && rf.facts.Tracker.EditComments
	if rf.answers(r.audience) && (edited || r.Verdict == "") {
		return false
	}
	// Announcing that a bug has left the report would only draw eyes to it.
	if r.existing != nil && slices.Equal(r.Sources, r.Before.Sources) && (retractor{rf.others()}).touches(*r.existing) {
		return false
	}
	recent := 0
	for _, c := range rf.bug.Comments {
		if rf.isSelf(c.Author) && strings.Contains(c.Marker, reportMarker(r.audience)+"/") && rf.now.Sub(c.Created) < config.Day {
			recent++
		}
	}
	return recent < verdictsPerDay
}

func withdrawnText() markup.Doc {
	return plainText("Dejabug has nothing to report on this bug now: what it reported before no longer applies.")
}

const changedWords = "Dejabug's report above has changed."

func changedText(r report.Report) markup.Doc {
	return markup.Doc{markup.Paragraph(append([]markup.Inline{markup.Words(changedWords + " ")}, r.Headline()...)...)}
}
