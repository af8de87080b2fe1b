package triage

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// This file is the commands by which the team says what is a duplicate, and what is not.

func (cr *commandRunner) duplicate(c call) commandResult {
	name, ok := cr.others().name(c.argument)
	if !ok {
		return declined("That is not a bug on this tracker, so this one cannot be linked to it.")
	}
	chain := cr.others().chain(name)
	switch {
	case len(chain) == 0 || !cr.others().mayName(chain[0]):
		// One answer for both, so that it tells nothing of a restricted bug.
		return declined("There is no bug %s that everyone here can see.", name)
	case chain[0].ID == cr.bug.ID:
		return declined("A bug cannot be a duplicate of itself.")
	case slices.ContainsFunc(chain, func(s *bug.Summary) bool { return s.ID == cr.bug.ID }):
		return declined("%s is already a duplicate of this bug, so that would make a loop.", chain[0].Key)
	case cr.bug.Closed:
		return declined("This bug is already closed.")
	}
	// Whoever follows the link wants the bug where the work is.
	original := chain[0]
	for _, next := range chain[1:] {
		if !original.Closed || !cr.others().mayName(next) {
			break
		}
		original = next
	}
	acknowledgement := "Closed as a duplicate of " + original.Key + "."
	if original != chain[0] {
		acknowledgement = fmt.Sprintf("Closed as a duplicate of %s, since %s is itself closed as a duplicate of that.",
			original.Key, chain[0].Key)
	}
	return cr.makeChanges(c, acknowledgement, Action{Op: CloseDuplicate, Value: original.Key})
}

// bugLabel matches a bug's number or key, on any tracker.
var bugLabel = regexp.MustCompile(`^(?:\d+|[A-Za-z][A-Za-z0-9_]*-\d+|[\w.-]+/[\w.-]+#\d+)$`)

// rejections returns what a /not-duplicate stores for its argument.
func (cr *commandRunner) rejections(argument string) []string {
	if id := strings.ToLower(argument); cr.facts.IsSignature(id) {
		return []string{id}
	}
	// A bare number may mean a bug here, or one on the tracker that a signature names.
	names := []string{argument, cr.others().canonicalName(argument)}
	return slices.DeleteFunc(names, func(name string) bool { return !bugLabel.MatchString(name) })
}

func (cr *commandRunner) notDuplicate(c call) commandResult {
	targets := cr.rejections(c.argument)
	if len(targets) == 0 {
		return declined("That is neither a bug nor a signature.")
	}
	for _, target := range targets {
		if !containsFold(cr.record.Rejected, target) {
			cr.record.Rejected = append(cr.record.Rejected, target)
		}
	}
	cr.record.JudgedUntil = time.Time{}
	return done("Thanks. The bot will not suggest %s on this bug again.", targets[0]).andReport()
}

func (cr *commandRunner) removeNotDuplicate(c call) commandResult {
	// The signature may have left the catalogue since.
	targets := append(cr.rejections(c.argument), c.argument)
	isTarget := func(rejected string) bool { return containsFold(targets, rejected) }
	if !slices.ContainsFunc(cr.record.Rejected, isTarget) {
		return declined("Nobody has said /not-duplicate to that here, so nothing was done.")
	}
	cr.record.Rejected = slices.DeleteFunc(slices.Clone(cr.record.Rejected), isTarget)
	cr.record.JudgedUntil = time.Time{}
	return done("The bot may suggest %s on this bug again.", targets[0]).andReport()
}

// maxDuplicates bounds the bugs that one /duplicates reads and closes.
const maxDuplicates = 50

// duplicates asks each of the bugs to close itself.
func (cr *commandRunner) duplicates(c call) commandResult {
	names := strings.Fields(c.argument)
	switch {
	case len(names) > maxDuplicates:
		return declined("One /duplicates takes at most %d bugs, so nothing was done.", maxDuplicates)
	case cr.bug.DuplicateOf != "":
		return declined("This bug is itself a duplicate, so nothing was done. Give the command on its original.")
	}
	var closing, sentences []string
	for _, name := range names {
		switch s, whyNot := cr.closable(name); {
		case whyNot != "":
			sentences = append(sentences, whyNot)
		case !slices.Contains(closing, s.Key):
			closing = append(closing, s.Key)
			cr.request(Request{Kind: BeDuplicate, To: s.ID, By: c.comment.Author, At: c.comment.Created})
		}
	}
	if closing != nil {
		noun := english.PluralWord(len(closing), "a duplicate", "duplicates")
		sentences = slices.Insert(sentences, 0, "Closing "+english.WordSeries(closing, "and")+" as "+noun+" of this bug.")
	}
	return commandResult{done: closing != nil, text: strings.Join(sentences, " ")}
}

// closable returns the bug that a person named, or why it cannot become this one's duplicate.
func (cr *commandRunner) closable(text string) (s *bug.Summary, whyNot string) {
	name, ok := cr.others().name(text)
	if !ok {
		return nil, "Some of that is not a bug on this tracker."
	}
	switch s = cr.otherBug(name); {
	case s == nil || !cr.others().mayName(s):
		return nil, fmt.Sprintf("There is no bug %s that everyone here can see.", name)
	case s.ID == cr.bug.ID:
		return nil, "A bug cannot be a duplicate of itself."
	case s.Closed:
		return nil, s.Key + " is already closed."
	case !cr.bug.VisibleFrom(s) && !cr.isShared():
		return nil, s.Key + " stays open, since not all of its readers can see this bug."
	case !cr.inScope(s.ID):
		return nil, s.Key + " stays open, since it is not among the bugs that the bot looks after."
	}
	return s, ""
}

// closeAsAsked carries out a /duplicates that was given on another bug. It gives way to
// anyone who has changed this one's status since.
func (cr *commandRunner) closeAsAsked() {
	for _, r := range cr.requests(BeDuplicate) {
		overtaken := cr.statusChangedAfter(r.At.Add(-time.Nanosecond))
		if cr.bug.Closed || overtaken || cr.now.Sub(r.At) > maxCommandAge {
			continue
		}
		cr.batch = "duplicates/" + digest(r.From, r.At.String())
		original := cmp.Or(cr.otherBug(r.From), &bug.Summary{Audience: "gone"})
		closing := Action{Op: CloseDuplicate, Value: r.From, Why: "/duplicates from " + r.By.ID + " on " + r.From}
		switch permission := cr.permission(r.By); {
		case permission == Unknown:
			cr.revisit(time.Minute)
		case permission == Denied || !cr.others().mayName(original) || original.DuplicateOf != "" || !cr.act(closing):
			cr.batch += "/refused"
			text := "The bot could not close this bug as a duplicate, as you asked on another. Please close it by hand."
			cr.sayOnce(cr.batch, markup.Doc{addressed(r.By, text)}, "a /duplicates could not be carried out")
		}
	}
}
