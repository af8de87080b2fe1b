package triage

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A result is the outcome of one command.
type result struct {
	done bool
	text string
	// more is a longer answer, which is written once the features have decided.
	more func() markup.Doc
}

func done(format string, args ...any) result {
	return result{done: true, text: fmt.Sprintf(format, args...)}
}

func declined(format string, args ...any) result { return result{text: fmt.Sprintf(format, args...)} }

// An answer is the one comment that acknowledges the commands in another.
type answer struct {
	to      bug.Comment
	group   string
	results []result
}

// answerCommands acknowledges the commands that ran, and owns up to those of an
// earlier look that the tracker refused.
func (d *decision) answerCommands() {
	for _, a := range d.answers {
		d.group = a.group
		d.say(a.group, a.to.Audience, a.text(), "to answer a command from "+a.to.Author.ID)
	}
	for _, key := range slices.Sorted(maps.Keys(d.record.Refused)) {
		// A comment that was refused cannot be owned up to with another.
		if r := d.record.Refused[key]; key != r.Group && key != r.apology() && d.ownUp(r) {
			delete(d.record.Refused, key)
		}
	}
}

func (a answer) text() markup.Doc {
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
	if len(sentences) == 0 {
		return more
	}
	return append(markup.Doc{addressed(a.to.Author, strings.Join(sentences, " "))}, more...)
}

// apology returns the marker of the comment that owns up to a refusal.
func (r Refusal) apology() string { return r.Group + "/refused" }

// ownUp answers the command behind a refusal, and reports whether there was one.
func (d *decision) ownUp(r Refusal) bool {
	ran := last(d.record.Commands, func(c RanCommand) bool { return r.Group == commandGroup(c.Comment, c.Digest) })
	if ran == nil {
		return false
	}
	if c := last(d.bug.Comments, func(c bug.Comment) bool { return commentKey(c) == ran.Comment }); c != nil {
		d.group = r.Group
		text := "The tracker refused to " + r.What + ", so the bot made none of the changes after that one. An administrator can find the cause with dejabug log."
		d.say(r.apology(), c.Audience, markup.Doc{addressed(c.Author, text)}, "the tracker refused a command's change")
	}
	return true
}
