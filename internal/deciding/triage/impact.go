package triage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// This file is what follows UpgradeBlocker: an impact statement is requested, then
// proposed, and then a risk is declared. Each step has a keyword.

// impactKeywords returns the keywords that follow UpgradeBlocker, earliest first.
func (b blockerFeature) impactKeywords() []string {
	k := b.project.Keywords
	return []string{k.ImpactRequested, k.ImpactProposed, k.UpdatesBlocked}
}

// impactKeyword returns the bug's impact keyword, or "". Of several, the one that was
// added last holds, since that is how a person sends a bug back a step.
func (b blockerFeature) impactKeyword() string {
	var current string
	for _, keyword := range b.impactKeywords() {
		if b.bug.HasKeyword(keyword) && (current == "" || !b.addedLater(current, keyword)) {
			current = keyword
		}
	}
	return current
}

// addedLater reports whether one keyword was added after another, in a separate edit.
func (b blockerFeature) addedLater(one, another string) bool {
	addA, addB := b.lastAdded(one), b.lastAdded(another)
	if addA.At.Equal(addB.At) && addA.By == addB.By {
		return false
	}
	return slices.Index(b.bug.History, addA) > slices.Index(b.bug.History, addB)
}

// keepOneImpactKeyword leaves one impact keyword, with the keywords that it implies.
func (b blockerFeature) keepOneImpactKeyword() {
	keyword := b.impactKeyword()
	if keyword == "" || b.lastAdded(keyword).At.Before(b.project.Start) {
		return
	}
	for _, other := range b.impactKeywords() {
		if other != keyword {
			b.remove(other, "the bug is now at "+keyword)
		}
	}
	if b.bug.HasKeyword(b.project.Keywords.UpgradeBlocker) || !b.blockerDeclined() {
		b.addBlocker(keyword + " implies it")
	}
}

// inherited reports whether a clone has a keyword only because its parent had it.
// The questions that go with the keyword are the parent's to answer.
func (b blockerFeature) inherited(keyword string) bool {
	return b.bug.ClonedFrom != "" && !slices.ContainsFunc(b.bug.History, func(c bug.Change) bool { return adds(c, keyword) })
}

const impactMarker = "impact/request"

// requestImpactIfWanted asks about each new suspect, where the project wants that.
func (b blockerFeature) requestImpactIfWanted() {
	k := b.project.Keywords
	begun := b.impactKeyword() != "" || slices.ContainsFunc(b.impactKeywords(), b.everRemoved)
	if !b.project.UpgradeBlocker.RequestImpact || !b.bug.HasKeyword(k.UpgradeBlocker) || begun ||
		b.public().scanning || b.lastAdded(k.UpgradeBlocker).At.Before(b.project.Start) || b.inherited(k.UpgradeBlocker) {
		return
	}
	why := "the bug is a suspected blocker"
	if b.add(k.ImpactRequested, why) && b.addBlocker(why) {
		b.say(impactMarker, bug.Open, b.impactText(), why)
	}
}

// remindAboutImpact nudges the assignee once about each unanswered request.
func (b blockerFeature) remindAboutImpact() {
	k := b.project.Keywords
	if b.impactKeyword() != k.ImpactRequested || !b.bug.HasKeyword(k.UpgradeBlocker) || b.inherited(k.ImpactRequested) {
		return
	}
	asked := b.lastAdded(k.ImpactRequested).At
	marker := fmt.Sprintf("impact/reminder/%d", asked.Unix())
	switch wait := b.project.UpgradeBlocker.RemindAfter.Std(); {
	case b.assigneeRepliedAfter(asked):
		b.because("The assignee has replied since the impact statement was requested.")
	case b.hasSaid(marker):
		b.because("The one reminder about the impact statement has been sent.")
	case b.now.Sub(asked) < wait:
		b.because("A reminder about the impact statement is due on %s.", date(asked.Add(wait)))
	case b.chosenBySweep(RemindImpact, asked):
		defer b.onlyIfQuiet(len(b.plan.Actions))
		b.sayOnce(marker, b.reminderText(asked), "no impact statement since "+date(asked))
	}
}

func (b blockerFeature) assigneeRepliedAfter(t time.Time) bool {
	return slices.ContainsFunc(b.bug.Comments, func(c bug.Comment) bool {
		return c.Created.After(t) && c.Author.ID == b.bug.Assignee.ID && !isBoilerplate(b.decision, c)
	})
}

func (b blockerFeature) reminderText(asked time.Time) markup.Doc {
	return markup.Doc{addressed(b.bug.Assignee, fmt.Sprintf(
		"The impact statement requested on %s has no answer yet. Which updates and which clusters are exposed "+
			"is enough to start with; then set %s. This is the only reminder.",
		date(asked), b.project.Keywords.ImpactProposed))}
}

// impactText asks the impact questions, with what the evidence already shows.
func (b blockerFeature) impactText() markup.Doc {
	seen := impactOf(b.public().lead())
	if g := (grouper{b.others()}).widest(); g != nil {
		seen.add(g)
	}
	if l := (learner{grouper{b.others()}}).lesson(); l != nil && l.Workaround != "" {
		seen.remedy = taughtRemedy + l.Author + ": " + strings.Join(strings.Fields(l.Workaround), " ")
	}
	question := func(ask, shown string) []markup.Inline {
		item := []markup.Inline{markup.Strong(ask)}
		if shown != "" {
			item = append(item, markup.Words(seenHere+shown))
		}
		return item
	}
	return markup.Doc{
		addressed(b.bug.Assignee, "This bug is suspected of harming updates. Please answer these questions, "+
			"so that the update graph's admins can decide whether to warn other clusters. "+
			"The first two are enough to begin with, and a rough answer now beats a polished one later."),
		markup.List(
			question("From which versions, to which, is an update exposed?", seen.versions),
			question("Which clusters are exposed, and what command or PromQL query finds them?", seen.platform),
			question("What goes wrong, and is it bad enough to stop recommending the update?", seen.symptom),
			question("How does an administrator get out of it?", seen.remedy),
			question("Does updating make the exposure worse, and since which version?", seen.regression),
		),
		markup.Paragraph(words("Once you have answered, set %s.", b.project.Keywords.ImpactProposed)),
	}
}

const (
	// seenHere starts the part of a question that comes from the evidence.
	seenHere = " Seen here: "
	// These start the evidence that comes from other bugs.
	acrossGroup  = "among the bugs with this failure, "
	taughtRemedy = "the workaround from "
)

// retractImpact keeps out of the questions what has been restricted, deleted or corrected
// since. What other bugs gave follows them always, and the rest once a source is lost.
func (b blockerFeature) retractImpact() {
	if !b.facts.Tracker.EditComments {
		return
	}
	lost := b.public().lacks(b.facts.Record.Outcome.Sources)
	for _, c := range b.bug.Comments {
		feature := UpgradeBlocker
		if strings.HasPrefix(c.Marker, commandBatches) {
			feature = Commands
		} else if c.Marker != impactMarker {
			continue
		}
		lines := strings.Split(c.Body, "\n")
		for i, line := range lines {
			question, seen, _ := strings.Cut(line, seenHere)
			if seen != "" && (lost || strings.HasPrefix(seen, acrossGroup) || strings.HasPrefix(seen, taughtRemedy)) {
				lines[i] = b.askedNow(question)
			}
		}
		if body := strings.Join(lines, "\n"); body != c.Body && b.isSelf(c.Author) {
			b.run(feature, func() { retractor{b.others()}.rewrite(c, body, "its evidence changed") })
		}
	}
}

// askedNow returns a question's line with the evidence as it is now.
func (b blockerFeature) askedNow(question string) string {
	for line := range strings.SplitSeq(b.render(b.impactText()), "\n") {
		if strings.HasPrefix(line, question+seenHere) {
			return line
		}
	}
	return question
}

// An impact holds what one cluster shows about each question, in sentences.
type impact struct {
	versions, platform, symptom, remedy, regression string
}

func impactOf(d diagnosis.Diagnosis) impact {
	var seen impact
	c := d.Status()
	if from := cmp.Or(c.UpdatingFrom, c.UpdatedFrom); from != "" {
		seen.versions = fmt.Sprintf("%s to %s.", from, c.Version)
	}
	if c.Platform != "" {
		seen.platform = "a cluster on platform " + c.Platform + "."
	}
	f := d.Lead().Finding
	if f == nil {
		if c := d.Lead().Cause(); c != nil {
			seen.symptom = c.Summary + "."
		}
		return seen
	}
	seen.symptom = fmt.Sprintf("%s (%s).", strings.TrimSuffix(f.Title, "."), f.Confidence)
	if steps := firstParagraph(f.Workaround.Steps); steps != "" && f.Workaround.Risk != "" {
		seen.remedy = fmt.Sprintf("a workaround whose risk is %s. %s", f.Workaround.Risk, steps)
	}
	if f.Regression {
		seen.regression = "the failure on a version that should have the fix from " + f.FixedIn + "."
	}
	return seen
}

// add widens what one cluster shows to what its whole group does.
func (seen *impact) add(g *group.Group) {
	if g.Clusters > 1 && g.Updates != nil {
		seen.versions = acrossGroup + tallied(g.Updates) + "."
	}
	if g.Clusters > 1 && g.Platforms != nil {
		seen.platform = acrossGroup + fmt.Sprintf("%d clusters, on %s.", g.Clusters, tallied(g.Platforms))
	}
}

// firstParagraph returns a workaround's prose, up to its first command.
func firstParagraph(steps string) string {
	prose, _, _ := strings.Cut(steps, "\n  ")
	return strings.TrimSuffix(strings.Join(strings.Fields(prose), " "), ":")
}
