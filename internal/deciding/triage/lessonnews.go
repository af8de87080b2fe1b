package triage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// lessonPrefix starts the marker of a comment on a change to the team's workaround.
const lessonPrefix = "lesson/"

// keepReportAndLesson brings a report up to date, and tells of any change to its workaround.
// The record has the lesson as told only for as long as each of those writes succeeds.
func (rf reportFeature) keepReportAndLesson(a *assessment) {
	from, heldBack, told := len(rf.plan.Actions), rf.heldBack, rf.record.Lessons[a.audience]
	rf.keepReport(a)
	if told == a.view.Lesson.Digest() || rf.heldBack > heldBack {
		return
	}
	if !slices.ContainsFunc(rf.plan.Actions[from:], func(a Action) bool { return a.Op == AddComment }) {
		rf.tellOfLesson(a, told)
	}
	if rf.heldBack > heldBack {
		return
	}
	for i := from; i < len(rf.plan.Actions); i++ {
		rf.plan.Actions[i].LessonsBefore = map[bug.Audience]string{a.audience: told}
	}
	if rf.record.Lessons == nil {
		rf.record.Lessons = map[bug.Audience]string{}
	}
	rf.record.Lessons[a.audience] = a.view.Lesson.Digest()
}

// tellOfLesson makes sure that a bug's people hear of a change to the team's workaround,
// which an edit of the report would not tell them. Where the report cannot be edited,
// the comment carries the change itself.
func (rf reportFeature) tellOfLesson(a *assessment, told string) {
	lesson, existing := a.view.Lesson, rf.existingReport(a.audience)
	if existing == nil || rf.record.Muted || rf.whyQuiet() != "" {
		return
	}
	var text markup.Doc
	_, remembered := rf.record.Lessons[a.audience]
	marker := fmt.Sprintf("%s%d-%s", lessonPrefix, len(rf.bug.Comments), digest(string(a.audience))[:4])
	switch edits := rf.facts.Tracker.EditComments; {
	case edits && (told != "" || lesson.Workaround == ""):
		return
	case !remembered && rf.lastSpokeOf(lesson, existing): // the record has been lost
		return
	case lesson == nil && rf.leftAGroup(a): // the team has withdrawn nothing
		return
	case edits:
		marker = lessonPrefix + digest(string(a.audience), lesson.URL)
		text = plainText("Dejabug's report above now has a workaround from the team.")
	case lesson == nil:
		text = plainText("The team's workaround that Dejabug gave above has been withdrawn.")
	case told == "":
		text = append(plainText("The team knows this bug's failure."), report.Lesson(lesson)...)
	default:
		text = append(plainText("The team has changed its workaround."), report.Lesson(lesson)...)
	}
	rf.say(marker, cmp.Or(a.audience, existing.Audience), text, "the team's workaround changed")
}

// lastSpokeOf reports whether the bot's last word on workarounds, in a report or since, gave this one.
func (rf reportFeature) lastSpokeOf(lesson *group.Lesson, posted *bug.Comment) bool {
	c := cmp.Or(last(rf.bug.Comments, func(c bug.Comment) bool {
		isLater := c.Audience == posted.Audience && !c.Created.Before(posted.Created)
		return isLater && rf.isSelf(c.Author) && strings.HasPrefix(c.Marker, lessonPrefix)
	}), posted)
	return slices.ContainsFunc(rf.linksIn(c.Body), func(l markup.Link) bool { return l.URL == lesson.URL })
}

// leftAGroup reports whether the bug has just lost a print, as when the catalogue changes.
func (rf reportFeature) leftAGroup(a *assessment) bool {
	isLost := func(s group.Sighting) bool { return !a.hasPrint(s.Print) }
	return a.audience == bug.Open && !a.frozen && slices.ContainsFunc(rf.facts.Record.Outcome.Sightings, isLost)
}
