package triage

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
		return declined("This comment is restricted, and its workaround would be shown to others, " +
			"so nothing was learnt. Repeat it without the restriction.")
	case !cr.project.Report.Related:
		return declined("This project does not link bugs to each other, so nothing was learnt.")
	}
	choice, _ := strconv.Atoi(cmp.Or(c.argument, "1"))
	cr.record.Teaching = &Teaching{Comment: commentKey(c.comment), Choice: choice}
	return commandResult{done: true, awaits: lessonTopic}
}

func (cr *commandRunner) removeKnownIssue(c call) commandResult {
	const forgotten = "Forgotten."
	// To a bot that lost its record, only its own answer shows that there was a lesson.
	answer := cmp.Or(cr.ownComment(cr.batch), &bug.Comment{})
	taught := cr.record.Taught != nil || cr.record.Teaching != nil || strings.Contains(answer.Body, forgotten)
	for _, s := range cr.record.Outcome.Sightings {
		known := cr.group(grouper{cr.others()}.keyOf(s.Print))
		taught = taught || known != nil && known.Lesson != nil
	}
	if !taught {
		return declined("Nobody has taught a known issue for this bug's errors, so nothing was done.")
	}
	cr.record.Taught, cr.record.Teaching, cr.record.Forgot = nil, nil, c.comment.Created
	return done(forgotten + " The reports that carry its workaround will lose it.")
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
		const text = "There is no error with that number here, so nothing was learnt. These are the choices:"
		return append(plainText(text), choices(prints))
	}
	chosen := prints[t.Choice-1]
	l.record.Taught = &Teaching{Comment: t.Comment, Choice: t.Choice, Print: chosen.Print}
	doc := slices.Concat(recognition(chosen), l.matches(chosen.Print))
	if len(prints) > 1 {
		const text = "This bug has several errors. To teach another instead, repeat the comment with its number:"
		doc = append(doc, markup.Paragraph(words(text)), choices(prints))
	}
	return doc
}

func (l learner) refusal() markup.Doc {
	prints := l.public().prints
	if len(prints) == 0 {
		return plainText("Nothing was learnt, since this bug shows no cause or error to recognise. " +
			"Attach a must-gather or paste the error, and then repeat the comment.")
	}
	const text = "Nothing was learnt, since this error is too general to recognise: " +
		"unrelated failures, or healthy clusters, print it too. " +
		"Attach a must-gather or paste a more specific error, and then repeat the comment."
	return append(plainText(text), markup.Code(prints[0].Text))
}

func recognition(s group.Sighting) markup.Doc {
	if s.Signature {
		opening := words("Learnt. Dejabug will add this to every report of the signature ")
		return markup.Doc{markup.Paragraph(opening, markup.Mono(s.Print), words("."))}
	}
	const text = "Learnt. Dejabug will recognise this, where * stands for any name or number:"
	return append(plainText(text), markup.Code(s.Print))
}

func choices(prints []group.Sighting) markup.Block {
	var items [][]markup.Inline
	for i, s := range prints {
		command := markup.Mono(fmt.Sprintf("/%s %d", knownIssue, i+1))
		items = append(items, []markup.Inline{command, words(" for "), markup.Mono(s.Print)})
	}
	return markup.List(items...)
}

// matches names the open bugs whose reports will carry the workaround.
func (l learner) matches(text string) markup.Doc {
	known := cmp.Or(l.group(l.keyOf(text)), &group.Group{})
	keys := slices.DeleteFunc(slices.Clone(known.OpenKeys), func(key string) bool { return strings.EqualFold(key, l.bug.Key) })
	// The tally may be older than the last closings.
	keys = slices.DeleteFunc(keys, func(key string) bool { s := l.nameable(key); return s == nil || s.Closed })
	named := l.listed(keys, maxMatches)
	if len(named) == 0 {
		return plainText("No other open bug matches yet.")
	}
	total := known.Open - (len(known.OpenKeys) - len(keys))
	reports := english.PluralWord(total, "its report", "their reports")
	opening := words("%s will get it in %s: ", english.Plural(total, "open bug", ""), reports)
	return markup.Doc{markup.Paragraph(append(slices.Insert(report.Links(named, total), 0, opening), words("."))...)}
}

// retractAnswers takes back the answers that quote an error, once its source has been restricted or deleted.
func (l learner) retractAnswers() {
	before := l.facts.Record.Outcome
	if !l.facts.Tracker.EditComments || !l.public().lacks(before.Sources) {
		return
	}
	lost := slices.DeleteFunc(slices.Clone(before.Symptoms), l.public().hasPrint)
	for _, c := range l.bug.Comments {
		if !l.isSelf(c.Author) || !strings.HasPrefix(c.Marker, commandBatches) {
			continue
		}
		text := markup.Text(l.facts.Tracker.Syntax, c.Body)
		if slices.ContainsFunc(lost, func(quoted string) bool { return strings.Contains(text, quoted) }) {
			body := l.render(plainText("Dejabug removed this answer, since it quoted a source that is no longer here."))
			retractor{l.otherBugs}.rewrite(c, body, "its source was restricted or deleted")
		}
	}
}

// lesson returns what the team has taught of this bug's failure, here or on a bug that may be named, or nil.
func (l learner) lesson() *group.Lesson {
	if taught := l.public().view.Lesson; taught != nil {
		return taught
	}
	groups := []*group.Group{l.led()}
	for _, s := range l.record.Outcome.Sightings {
		groups = append(groups, l.group(l.keyOf(s.Print)))
	}
	for _, known := range groups {
		if known != nil && known.Lesson != nil && l.nameable(known.Lesson.Bug) != nil {
			return known.Lesson
		}
	}
	return nil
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
		Bug: l.bug.Key, URL: cmp.Or(c.URL, l.bug.URL), Author: cmp.Or(c.Author.Name, c.Author.ID),
		At: c.Created.UTC(), Workaround: workaroundIn(l.facts.Tracker.Syntax, c.Body),
	}
}

// teachingCommand is the command, with any choice, and any mark that people put after it.
var teachingCommand = regexp.MustCompile(`(?i)^\s*/` + knownIssue + `(?:\s+\d+[.:]?\s*$|[.!:]?\s*)`)

// workaroundIn returns a comment's text without its commands. Each line stays a line,
// and those of code blocks are indented, as in a signature's steps.
func workaroundIn(syntax bug.Syntax, body string) string {
	prose, text := strings.Split(markup.Prose(syntax, body), "\n"), markup.Text(syntax, body)
	// Plain text has only a link's label, so its address follows the rest.
	for _, link := range markup.Links(syntax, body) {
		if !strings.Contains(text, link.URL) {
			prose, text = append(prose, link.URL), text+"\n"+link.Label+": "+link.URL
		}
	}
	var b strings.Builder
	for i, line := range strings.Split(redact.String(text), "\n") {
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
