package triage

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// learner carries out /known-issue. The record keeps only which comment taught which
// print. The workaround is read from that comment at each look, so editing, restricting
// or deleting it reaches the group, and from there every member's report.
type learner struct{ grouper }

// A Teaching is a /known-issue comment.
type Teaching struct {
	// Comment is a commentKey.
	Comment string `json:"comment"`
	// Choice counts the bug's errors from 1.
	Choice int `json:"choice"`
	// Print is set once the bug's sources have been read.
	Print string `json:"print,omitempty"`
}

const (
	knownIssue = "known-issue"
	// maxWorkaround keeps the reports that carry it near the size of a screen.
	maxWorkaround = 3000
	// maxMatches is how many matching bugs the answer names.
	maxMatches = 10
)

func (cr *commandRunner) knownIssue(c call) commandResult {
	switch {
	case c.comment.Audience != bug.Open:
		return declined("This comment is restricted, and its workaround would be shown to others, so nothing was learnt. Repeat it without the restriction.")
	case !cr.project.Report.Related:
		return declined("This project does not link bugs to each other, so nothing was learnt.")
	}
	choice, _ := strconv.Atoi(cmp.Or(c.argument, "1"))
	cr.record.Teaching = &Teaching{Comment: commentKey(c.comment), Choice: choice}
	return commandResult{done: true, awaits: lessonTopic}
}

func (cr *commandRunner) removeKnownIssue(c call) commandResult {
	taught := cr.record.Taught != nil || cr.record.Teaching != nil
	for _, s := range cr.record.Outcome.Sightings {
		known := cr.group(grouper{cr.others()}.keyOf(s.Print))
		taught = taught || known != nil && known.Lesson != nil
	}
	if !taught {
		return declined("Nobody has taught a known issue for this bug's errors, so nothing was done.")
	}
	cr.record.Taught, cr.record.Teaching, cr.record.Forgot = nil, nil, c.comment.Created
	return done("Forgotten. The reports that carry its workaround will lose it.")
}

// learn settles a new /known-issue, once the sources have been read, and returns its answer.
func (l learner) learn() markup.Doc {
	t := l.record.Teaching
	if t == nil || l.public().scanning {
		return nil
	}
	l.record.Teaching = nil
	prints := l.record.Outcome.Sightings
	switch {
	case len(prints) == 0:
		return l.refusal()
	case t.Choice < 1 || t.Choice > len(prints):
		return append(plainText("There is no error with that number here, so nothing was learnt. These are the choices:"), choices(prints))
	}
	chosen := prints[t.Choice-1]
	l.record.Taught = &Teaching{Comment: t.Comment, Choice: t.Choice, Print: chosen.Print}
	doc := slices.Concat(recognition(chosen), l.matches(chosen.Print))
	if len(prints) > 1 {
		doc = append(doc, markup.Paragraph(markup.Words("This bug has several errors. To teach another instead, repeat the comment with its number:")), choices(prints))
	}
	return doc
}

func (l learner) refusal() markup.Doc {
	prints := l.public().prints
	if len(prints) == 0 {
		return plainText("Nothing was learnt, since this bug shows no cause or error to recognise. " +
			"Attach a must-gather or paste the error, and then repeat the comment.")
	}
	return markup.Doc{
		markup.Paragraph(markup.Words("Nothing was learnt, since this error is too general to recognise: unrelated failures, or healthy clusters, print it too. " +
			"Attach a must-gather or paste a more specific error, and then repeat the comment.")),
		markup.Code(prints[0].Text),
	}
}

func recognition(s group.Sighting) markup.Doc {
	if s.Signature {
		return markup.Doc{markup.Paragraph(markup.Words("Learnt. Dejabug will add this to every report of the signature "), markup.Mono(s.Print), markup.Words("."))}
	}
	return markup.Doc{markup.Paragraph(markup.Words("Learnt. Dejabug will recognise this, where * stands for any name or number:")), markup.Code(s.Print)}
}

func choices(prints []group.Sighting) markup.Block {
	var items [][]markup.Inline
	for i, s := range prints {
		items = append(items, []markup.Inline{markup.Mono(fmt.Sprintf("/%s %d", knownIssue, i+1)), markup.Words(" for "), markup.Mono(s.Print)})
	}
	return markup.List(items...)
}

// matches names the open bugs whose reports will carry the workaround.
func (l learner) matches(text string) markup.Doc {
	known := cmp.Or(l.group(l.keyOf(text)), &group.Group{})
	keys := slices.DeleteFunc(slices.Clone(known.OpenKeys), func(key string) bool { return strings.EqualFold(key, l.bug.Key) })
	named := l.listed(keys, maxMatches)
	if len(named) == 0 {
		return plainText("No other open bug matches yet.")
	}
	total := known.Open - (len(known.OpenKeys) - len(keys)) - l.hiddenAmong(keys[:min(len(keys), maxMatches)])
	opening := words("%s will get it in %s: ", english.Plural(total, "open bug", ""), english.PluralWord(total, "its report", "their reports"))
	return markup.Doc{markup.Paragraph(slices.Concat([]markup.Inline{opening}, report.Links(named, total), []markup.Inline{markup.Words(".")})...)}
}

// ownLesson returns what this bug teaches about a print, or nil.
func (l learner) ownLesson(text string) *group.Lesson {
	t := l.record.Taught
	if t == nil || t.Print != text {
		return nil
	}
	teaches := func(c call) bool { return c.Name == knownIssue }
	c := last(l.bug.Comments, func(c bug.Comment) bool {
		return commentKey(c) == t.Comment && slices.ContainsFunc(parseCalls(l.facts.Tracker.Syntax, c), teaches)
	})
	if c == nil || c.Audience != bug.Open {
		return nil
	}
	return &group.Lesson{
		Bug: l.bug.Key, URL: cmp.Or(c.URL, l.bug.URL), Author: cmp.Or(c.Author.Name, c.Author.ID), At: c.Created.In(time.UTC),
		Workaround: workaroundIn(l.facts.Tracker.Syntax, c.Body),
	}
}

// teachingCommand is the command, with any choice, and any mark that people put after it.
var teachingCommand = regexp.MustCompile(`(?i)^\s*/` + knownIssue + `(?:\s+\d+[.:]?\s*$|[.!:]?\s*)`)

// workaroundIn returns a comment's text without its commands. Each line stays a line,
// and those of code blocks are indented, as in a signature's steps.
func workaroundIn(syntax bug.Syntax, body string) string {
	prose := strings.Split(markup.Prose(syntax, body), "\n")
	var b strings.Builder
	for i, line := range strings.Split(redact.String(markup.Text(syntax, body)), "\n") {
		switch isCode := strings.TrimSpace(prose[i]) == ""; {
		case strings.TrimSpace(line) == "":
			continue
		case isCode:
			line = "  " + line + "\n"
		case teachingCommand.MatchString(line):
			line = teachingCommand.ReplaceAllString(line, "") + "\n\n"
		case commandLine.MatchString(line):
			continue
		default:
			line += "\n\n"
		}
		if b.Len()+len(line) > maxWorkaround {
			return b.String() + "\nThe comment has more."
		}
		b.WriteString(line)
	}
	return strings.Trim(b.String(), "\n")
}

// tellOfLesson makes sure that a bug's people hear of a change to the team's workaround,
// which an edit of the report would not tell them. Where the report cannot be edited,
// the comment carries the change itself.
func (rf reportFeature) tellOfLesson(a *assessment, reportNotified bool) {
	lesson, told := a.view.Lesson, rf.record.Lessons[a.audience]
	if lesson.Digest() == told {
		return
	}
	if rf.record.Lessons == nil {
		rf.record.Lessons = map[bug.Audience]string{}
	}
	rf.record.Lessons[a.audience] = lesson.Digest()
	existing := rf.existingReport(a.audience)
	if reportNotified || existing == nil || rf.whyQuiet() != "" {
		return
	}
	var text markup.Doc
	switch edits := rf.facts.Tracker.EditComments; {
	case edits && (told != "" || lesson.Workaround == ""):
		return
	case edits:
		text = plainText("Dejabug's report above now has a workaround from the team.")
	case lesson == nil:
		text = plainText("The team's workaround that Dejabug gave above has been withdrawn.")
	case told == "":
		text = append(plainText("The team knows this bug's failure."), report.Lesson(lesson)...)
	default:
		text = append(plainText("The team has changed its workaround."), report.Lesson(lesson)...)
	}
	marker := fmt.Sprintf("lesson/%d-%s", len(rf.bug.Comments), digest(string(a.audience))[:4])
	rf.say(marker, cmp.Or(a.audience, existing.Audience), text, "the team's workaround changed")
}
