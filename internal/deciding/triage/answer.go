package triage

import (
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A comment's commands get one comment in answer. If that has to tell what the sources
// show, it waits until they have been read. If a new report says all that there is to
// say, the report is the answer.

// An answer acknowledges the commands in a comment.
type answer struct {
	to      bug.Comment
	batch   string
	results []commandResult
}

// A topic is something that is only known once the bug's sources have been read.
type topic string

const (
	reportTopic topic = "report"
	lessonTopic topic = "lesson"
)

// An OwedAnswer waits for a scan.
type OwedAnswer struct {
	// Comment is a commentKey.
	Comment string `json:"comment"`
	Batch   string `json:"batch"`
	// Texts holds what the commands have to say already, by topic.
	Texts map[topic]string `json:"texts"`
}

func (a answer) awaits(t topic) bool {
	return slices.ContainsFunc(a.results, func(r commandResult) bool { return r.awaits == t })
}

// resumeAnswers takes up the answers that earlier looks left owing.
func (cr *commandRunner) resumeAnswers() {
	for _, owed := range cr.record.Owed {
		c := last(cr.bug.Comments, func(c bug.Comment) bool { return commentKey(c) == owed.Comment })
		if c == nil {
			continue
		}
		a := answer{to: *c, batch: owed.Batch}
		for _, t := range slices.Sorted(maps.Keys(owed.Texts)) {
			a.results = append(a.results, commandResult{done: true, text: owed.Texts[t], awaits: t})
		}
		cr.answers = append(cr.answers, a)
	}
	cr.record.Owed = nil
}

// answersFor reports whether this look's answers will tell an audience of its report.
func (cr *commandRunner) answersFor(audience bug.Audience) bool {
	return cr.mayWrite(Commands) && slices.ContainsFunc(cr.answers, func(a answer) bool {
		return a.awaits(reportTopic) && a.to.Audience == audience
	})
}

// answerCommands acknowledges the commands that ran, and reports those of an
// earlier look that the tracker refused.
func (cr *commandRunner) answerCommands() {
	for _, a := range cr.answers {
		if cr.mustWait(a) {
			a = cr.owe(a)
		}
		cr.batch = a.batch
		if text := cr.text(cr.foldIntoReport(a)); len(text) > 0 {
			cr.say(a.batch, a.to.Audience, text, "to answer a command from "+a.to.Author.ID)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(cr.record.Refused)) {
		// A comment that was refused cannot be answered with another.
		if r := cr.record.Refused[key]; key != r.Batch && key != r.answerMarker() && cr.answerRefusal(r) {
			delete(cr.record.Refused, key)
		}
	}
}

func (cr *commandRunner) mustWait(a answer) bool {
	unsettled := cr.waiting || cr.public().scanning || cr.assessmentFor(a.to.Audience).scanning
	return unsettled && (a.awaits(reportTopic) || a.awaits(lessonTopic))
}

// owe notes the part of an answer that has to wait, and returns the rest.
func (cr *commandRunner) owe(a answer) answer {
	owed := OwedAnswer{Comment: commentKey(a.to), Batch: a.batch, Texts: map[topic]string{}}
	var ready []commandResult
	for _, r := range a.results {
		if r.awaits == "" {
			ready = append(ready, r)
		} else {
			owed.Texts[r.awaits] = strings.TrimSpace(owed.Texts[r.awaits] + " " + r.text)
		}
	}
	if a.results = ready; ready != nil {
		owed.Batch += "/later"
	}
	cr.record.Owed = append(cr.record.Owed, owed)
	return a
}

func (cr *commandRunner) text(a answer) markup.Doc {
	var sentences []string
	var more markup.Doc
	for _, r := range a.results {
		if r.text != "" && !slices.Contains(sentences, r.text) {
			sentences = append(sentences, r.text)
		}
		if r.more != nil {
			more = append(more, r.more()...)
		}
	}
	if a.awaits(lessonTopic) {
		more = append(more, cr.learnt...)
	}
	if a.awaits(reportTopic) && !cr.record.Muted {
		sentences = append(sentences, cr.outcome(a.to.Audience))
	}
	if len(sentences) == 0 {
		return more
	}
	return append(markup.Doc{addressed(a.to.Author, strings.Join(sentences, " "))}, more...)
}

// foldIntoReport adds what an answer says of the report to one that is about to be
// posted, and returns the rest.
func (cr *commandRunner) foldIntoReport(a answer) answer {
	posting := last(cr.plan.Actions, func(w Action) bool {
		return w.Op == AddComment && !w.DryRun && strings.HasPrefix(w.Key, reportMarker(a.to.Audience)+"/")
	})
	if posting == nil || !cr.mayWrite(Commands) {
		return a
	}
	a.results = slices.DeleteFunc(slices.Clone(a.results), func(r commandResult) bool {
		if r.awaits == reportTopic {
			posting.Comment.Body += "\n\n" + cr.render(markup.Doc{addressed(a.to.Author, r.text)})
		}
		return r.awaits == reportTopic
	})
	return a
}

// outcome says how the report stands. It does not repeat the verdict, which would then
// outlive a source that is restricted or deleted.
func (cr *commandRunner) outcome(audience bug.Audience) string {
	a := cr.assessmentFor(audience)
	switch d := a.lead(); {
	case !cr.mayWrite(Report):
		return "Reports are off in this project, but the team can get the verdict with /dejabug explain."
	case d.Verdict == diagnosis.Healthy:
		return "The cluster is healthy, as far as its data shows."
	case d.Verdict == diagnosis.Settling:
		return "The cluster is still settling, and nothing in its data has lasted longer than is usual."
	case a.changed && d.Troubled():
		return "The report above has changed."
	case a.changed:
		return "What the report above said no longer applies."
	case (reportFeature{decision: cr.decision}).existingReport(a.audience) != nil:
		return "The report above still stands."
	}
	return "There is nothing to report: no known problem matches, and no failure could be traced."
}

// answerMarker returns the marker of the comment that reports a refusal.
func (r Refusal) answerMarker() string { return r.Batch + "/refused" }

// answerRefusal answers the command behind a refusal, and reports whether there was one.
func (cr *commandRunner) answerRefusal(r Refusal) bool {
	ran := last(cr.record.Commands, func(c RanCommand) bool { return r.Batch == commandBatch(c.Comment, c.Digest) })
	if ran == nil {
		return false
	}
	if c := last(cr.bug.Comments, func(c bug.Comment) bool { return commentKey(c) == ran.Comment }); c != nil {
		cr.batch = r.Batch
		text := "The tracker refused to " + r.What + ", so the bot made none of the changes after that one. " +
			"An administrator can find the cause with dejabug log."
		cr.say(r.answerMarker(), c.Audience, markup.Doc{addressed(c.Author, text)}, "the tracker refused a command's change")
	}
	return true
}
