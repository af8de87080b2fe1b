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
		"The impact statement requested on %s has no answer yet. Which updates and which clusters are exposed is enough to start with; then set %s. This is the only reminder.",
		date(asked), b.project.Keywords.ImpactProposed))}
}

// impactText asks the impact questions, with what the evidence already shows.
func (b blockerFeature) impactText() markup.Doc {
	seen := impactOf(b.public().lead())
	seen.add(grouper{b.others()}.widest())
	question := func(ask, shown string) []markup.Inline {
		item := []markup.Inline{markup.Strong(ask)}
		if shown != "" {
			item = append(item, markup.Words(seenHere+shown))
		}
		return item
	}
	return markup.Doc{
		addressed(b.bug.Assignee, "This bug is suspected of harming updates. Please answer these questions, so that the update graph's admins can decide whether to warn other clusters. The first two are enough to begin with, and a rough answer now beats a polished one later."),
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
	seenHere     = " Seen here: "
	taughtRemedy = "the workaround from "
)

// retractImpact edits what a source or a lesson showed out of the questions, once that
// has been restricted or deleted. What the other sources show too may stay.
func (b blockerFeature) retractImpact() {
	untaught := slices.ContainsFunc(b.bug.Comments, func(c bug.Comment) bool {
		return b.isSelf(c.Author) && strings.Contains(c.Body, taughtRemedy)
	}) && cmp.Or(grouper{b.others()}.widest(), &group.Group{}).Lesson == nil
	if !b.facts.Tracker.EditComments || !untaught && !b.public().lacks(b.facts.Record.Outcome.Sources) {
		return
	}
	current := b.render(b.impactText())
	for _, c := range b.bug.Comments {
		feature := UpgradeBlocker
		if strings.HasPrefix(c.Marker, commandBatches) {
			feature = Commands
		} else if c.Marker != impactMarker {
			continue
		}
		lines := strings.Split(c.Body, "\n")
		for i, line := range lines {
			if !strings.Contains(current, line) {
				lines[i], _, _ = strings.Cut(line, seenHere)
			}
		}
		if body := strings.Join(lines, "\n"); body != c.Body && b.isSelf(c.Author) {
			b.run(feature, func() { retractor{b.others()}.rewrite(c, body, "its source was restricted or deleted") })
		}
	}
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

// add widens what one cluster shows to what its whole group does. The group may be nil.
func (seen *impact) add(g *group.Group) {
	if g == nil {
		return
	}
	if g.Clusters > 1 && g.Updates != nil {
		seen.versions = tallied(g.Updates) + "."
	}
	if g.Clusters > 1 && g.Platforms != nil {
		seen.platform = fmt.Sprintf("%d clusters, on %s.", g.Clusters, tallied(g.Platforms))
	}
	if g.Lesson != nil && g.Lesson.Workaround != "" {
		seen.remedy = taughtRemedy + g.Lesson.Author + ": " + strings.Join(strings.Fields(g.Lesson.Workaround), " ")
	}
}

// firstParagraph returns a workaround's prose, up to its first command.
func firstParagraph(steps string) string {
	prose, _, _ := strings.Cut(steps, "\n  ")
	return strings.TrimSuffix(strings.Join(strings.Fields(prose), " "), ":")
}
