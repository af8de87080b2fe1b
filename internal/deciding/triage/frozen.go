package triage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A report whose scan has expired is frozen: writing it again would lose its diagnosis. The
// team's workaround in it must still follow the team, so that part is replaced in the text.

// rememberedLesson returns what the team has taught of the prints that the record has kept, or nil.
func (g grouper) rememberedLesson(a *assessment) *group.Lesson {
	prints := []string{g.record.Reports[a.audience].Print}
	if a.audience == bug.Open {
		for _, s := range g.record.Outcome.Sightings {
			prints = append(prints, s.Print)
		}
	}
	for _, text := range prints {
		for _, known := range g.groupsOf(text) {
			if lesson := g.view(a, known).Lesson; lesson != nil {
				return lesson
			}
		}
	}
	return nil
}

func (rf reportFeature) replaceLessons() {
	for i := range rf.assessments {
		if a := &rf.assessments[i]; a.frozen {
			rf.replaceLesson(a)
		}
	}
}

// replaceLesson gives a frozen report the workaround as it is now, or none.
func (rf reportFeature) replaceLesson(a *assessment) {
	existing := rf.existingReport(a.audience)
	if existing == nil || !rf.facts.Tracker.EditComments {
		return
	}
	paragraphs := strings.Split(strings.ReplaceAll(existing.Body, "\r\n", "\n"), "\n\n")
	from, to := rf.findLesson(paragraphs)
	wanted := rf.render(report.Lesson(a.view.Lesson))
	if rf.wordsOf(wanted) == rf.wordsOf(strings.Join(paragraphs[from:to], "\n\n")) {
		return
	}
	paragraphs = slices.DeleteFunc(slices.Replace(paragraphs, from, to, wanted), func(p string) bool { return p == "" })
	rf.batch = reportMarker(a.audience)
	draft := bug.Draft{Marker: existing.Marker, Body: strings.Join(paragraphs, "\n\n"), Audience: existing.Audience}
	if rf.act(Action{Op: EditComment, Value: existing.ID, Comment: draft, Why: "the team's workaround changed"}) {
		posted := rf.record.Reports[a.audience]
		posted.Digest = "" // it stood for another text
		rf.record.Reports[a.audience] = posted
	}
}

// lessonOpening matches the first words of report.Lesson.
var lessonOpening = regexp.MustCompile(`^(?:Workaround|Known to the team): from .+, in `)

// findLesson returns the paragraphs of a report that hold the workaround, or else the place for one.
// A workaround is inert, and its code has no blank line. So the next label in bold ends it.
func (rf reportFeature) findLesson(paragraphs []string) (from, to int) {
	bold, _, _ := strings.Cut(rf.render(markup.Doc{markup.Paragraph(markup.Strong("x"))}), "x")
	last := len(paragraphs)
	for _, ending := range []string{echo.SignOff, blockerMeaning} {
		if last > 0 && strings.Contains(rf.wordsOf(paragraphs[last-1]), ending) {
			last--
		}
	}
	isLabelled := func(p string) bool { return strings.HasPrefix(p, bold) }
	from = slices.IndexFunc(paragraphs[:last], func(p string) bool {
		return isLabelled(p) && lessonOpening.MatchString(strings.ReplaceAll(rf.wordsOf(p), bold, ""))
	})
	if from < 0 {
		return last, last
	}
	if length := slices.IndexFunc(paragraphs[from+1:last], isLabelled); length >= 0 {
		return from, from + 1 + length
	}
	return from, last
}

// wordsOf leaves out the spelling and spacing of a text, which a tracker may rewrite.
func (rf reportFeature) wordsOf(body string) string {
	return strings.Join(strings.Fields(markup.Text(rf.facts.Tracker.Syntax, body)), " ")
}
