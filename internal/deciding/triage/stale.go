package triage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// staleFeature marks bugs that nobody works on, lowers their priority, closes
// them where the project wants that, and undoes its marks when they revive.
type staleFeature struct{ *decision }

// keepStale keeps the stale keyword true: on quiet bugs, and off living ones.
func (s staleFeature) keepStale() {
	if s.bug.Closed {
		s.because("The bug is closed.")
		return
	}
	exempt := s.staleExemption()
	s.reviveIfDue(exempt)

	quietSince := s.lastActivity()
	s.plan.LastActivity = quietSince
	switch {
	case s.record.Muted:
	case exempt != "":
		s.because("It cannot go stale: %s.", exempt)
	case s.now.Sub(quietSince) < s.project.Stale.After.Std():
		s.because("It was last active on %s, less than %s ago.", date(quietSince), days(s.project.Stale.After.Std()))
	case !s.bug.HasKeyword(s.project.Keywords.Stale):
		if s.chosenBySweep(MarkStale, quietSince) {
			s.markStale(quietSince)
		}
	default:
		s.closeIfWarned(quietSince)
	}
}

// exemption says what in a search row keeps a bug from going stale, or returns "".
func exemption(s *bug.Summary, p *config.Project) string {
	for _, keyword := range []string{p.Keywords.Frozen, p.Keywords.UpgradeBlocker} {
		if s.HasKeyword(keyword) {
			return "it has " + keyword
		}
	}
	if matchRules(p.FixPosted, s) != "" {
		return "a fix is posted"
	}
	return matchRules(p.Stale.Exempt, s)
}

func (s staleFeature) staleExemption() string {
	if why := exemption(&s.bug.Summary, s.project); why != "" {
		return why
	}
	if s.isStanding() {
		return "it gets the weekly digest"
	}
	if seen := s.sweepFacts().LastRecurrence; s.now.Sub(seen) < s.project.Stale.After.Std() {
		return "its failure was confirmed in another report on " + date(seen)
	}
	return ""
}

// waitsOnTeam reports whether a bug's silence is no fault of the reporter's.
func (s staleFeature) waitsOnTeam() bool { return s.reporterSpokeLast() || s.hasUnquestionedGather() }

// reporterSpokeLast reports whether nobody has answered the reporter's last comment.
// Boilerplate is no answer, and nor is a comment that the reporter may not see.
func (s staleFeature) reporterSpokeLast() bool {
	byReporter := func(c bug.Comment) bool { return c.Author.ID == s.bug.Reporter.ID }
	latest := last(s.bug.Comments, func(c bug.Comment) bool {
		return s.isPerson(c.Author) && (byReporter(c) || c.Audience == bug.Open) && !isBoilerplate(s.decision, c)
	})
	return latest != nil && byReporter(*latest) && !s.infoRequestedAfter(latest.Created)
}

// infoRequestedAfter reports whether a keyword or status that asks for information
// was set after t, and still stands. People often leave an answered one standing.
func (s staleFeature) infoRequestedAfter(t time.Time) bool {
	asks := func(b *bug.Summary) bool { return matchRules(s.project.NeedInfo, b) != "" }
	return asks(&s.bug.Summary) && slices.ContainsFunc(s.bug.History, func(c bug.Change) bool {
		return c.At.After(t) && (c.Field == bug.Keyword && asks(&bug.Summary{Keywords: []string{c.To}}) ||
			c.Field == bug.Status && asks(&bug.Summary{Status: c.To}))
	})
}

// hasUnquestionedGather reports whether the bug has a must-gather, and nobody
// outside the team owes an answer.
func (s staleFeature) hasUnquestionedGather() bool {
	asked := slices.ContainsFunc(s.bug.NeedInfo, func(u bug.User) bool { return u.ID != s.bug.Assignee.ID })
	if asked || matchRules(s.project.NeedInfo, &s.bug.Summary) != "" {
		return false
	}
	return slices.ContainsFunc(s.sources(), func(src Source) bool {
		if src.Kind != Archive {
			return false
		}
		// A link that only the bot cannot follow is still of use to a person.
		useless := []finding.Cause{finding.DeadLink, finding.NotArchive, finding.Unreadable}
		failure := s.scan(src).whyUnusable()
		return failure == nil || !slices.Contains(useless, failure.Cause)
	})
}

// An activity is a sign that someone cares about a bug.
type activity struct {
	at time.Time
	by bug.User
}

func (s staleFeature) lastActivity() time.Time {
	return s.lastActivityBut(func(activity) bool { return false })
}

// lastActivityBut returns the latest of a bug's creation, people's comments and
// attachments, their changes of status and assignee, and each removal of the
// stale keyword, leaving out those that are excused.
func (s staleFeature) lastActivityBut(excused func(activity) bool) time.Time {
	latest := s.bug.Created
	counts := func(at time.Time, by bug.User) bool { return at.After(latest) && !excused(activity{at, by}) }
	for _, a := range s.bug.Attachments {
		if s.isPerson(a.Author) && counts(a.Created, a.Author) {
			latest = a.Created
		}
	}
	for _, c := range s.bug.History {
		moved := (c.Field == bug.Status || c.Field == bug.Assignee) && s.isPerson(c.By)
		if (moved || removes(c, s.project.Keywords.Stale)) && counts(c.At, c.By) {
			latest = c.At
		}
	}
	// Going backwards spares parsing all but the last few comments.
	for _, c := range slices.Backward(s.bug.Comments) {
		if s.isPerson(c.Author) && counts(c.Created, c.Author) && !isBoilerplate(s.decision, c) {
			latest = c.Created
		}
	}
	return latest
}

func (s staleFeature) markStale(quietSince time.Time) {
	why := "no activity since " + date(quietSince)
	defer s.onlyIfQuiet(len(s.plan.Actions))
	if !s.add(s.project.Keywords.Stale, why) {
		return
	}
	s.record.Stale = StaleMark{Since: quietSince}
	if s.waitsOnTeam() {
		s.postNotice(staleNotice{team: true}, why+", and it waits on the team")
		return
	}
	lower := s.lowerPriority()
	s.postNotice(staleNotice{lower: lower, closing: s.project.Stale.Close}, why)
	old := s.bug.Priority
	if lower != "" && s.act(Action{Op: SetPriority, Value: lower, Why: why}) {
		s.record.Stale.Priority = old
	}
}

func (s staleFeature) postNotice(n staleNotice, why string) {
	var marker string
	// A bot that lost its record finds the first numbers taken.
	for marker == "" || s.ownComment(marker) != nil {
		s.record.Notices++
		marker = fmt.Sprintf("stale/%d", s.record.Notices)
	}
	if s.say(marker, bug.Open, s.noticeText(n), why) && n.closing {
		s.record.Stale.Warning = marker
	}
}

// closeIfWarned takes a stale bug the rest of the way, where the project wants that.
func (s staleFeature) closeIfWarned(quietSince time.Time) {
	stale := s.project.Stale
	why := "no activity since " + date(quietSince)
	defer s.onlyIfQuiet(len(s.plan.Actions))

	switch warning := s.standingWarning(quietSince); {
	case !stale.Close:
		s.because("It is stale, with %s. This project does not close stale bugs.", why)
	case s.waitsOnTeam():
		s.because("It is stale, but it waits on the team, so it stays open.")
		s.plan.NothingDue = true
	case warning == nil:
		if s.chosenBySweep(MarkStale, quietSince) {
			s.postNotice(staleNotice{closing: true}, why+", and no warning yet")
		}
	case s.now.Sub(warning.Created) < stale.CloseAfter.Std():
		s.because("It is stale, and may be closed from %s.", date(warning.Created.Add(stale.CloseAfter.Std())))
	case s.chosenBySweep(CloseStaleBug, quietSince):
		why += ", and warned on " + date(warning.Created)
		marker := warning.Marker + "/closed"
		if s.act(Action{Op: CloseStale, Why: why}) {
			s.say(marker, bug.Open, s.closeText(), why)
		}
	}
}

// standingWarning returns the notice that said the bug would be closed, unless
// the bug has been active, or closed and reopened, since.
func (s staleFeature) standingWarning(quietSince time.Time) *bug.Comment {
	if s.record.Stale.Warning == "" {
		return nil
	}
	warning := s.ownComment(s.record.Stale.Warning)
	if warning == nil || warning.Created.Before(quietSince) || s.statusChangedAfter(warning.Created) {
		return nil
	}
	return warning
}

// markingGrace is how long the person who marks a bug stale can go on to explain
// why, without that reviving it.
const markingGrace = time.Hour

// reviveIfDue undoes a marking that is no longer true.
func (s staleFeature) reviveIfDue(exempt string) {
	keyword := s.project.Keywords.Stale
	if !s.bug.HasKeyword(keyword) {
		s.unmark(keyword + " was removed")
		return
	}
	mark := s.currentMark()
	explaining := func(a activity) bool {
		return mark.By != "" && a.by.ID == mark.By && a.at.Sub(mark.Since) < markingGrace
	}
	active := s.lastActivityBut(explaining)
	// Old activity can come to light when the rules for boilerplate change. If the
	// bug was quiet after it too, reviving it would only earn a second notice.
	stillQuiet := active.Before(s.lastAdded(keyword).At) && s.now.Sub(active) >= s.project.Stale.After.Std()
	switch {
	case s.record.Muted && !s.isSelf(s.lastAdded(keyword).By):
		// A muted bot undoes only what it did itself.
	case active.After(mark.Since) && !stillQuiet:
		s.unmark("the bug is active again")
	case exempt != "" && mark.By == "":
		s.unmark(exempt)
	}
}

// currentMark describes the marking of a bug that has the stale keyword.
func (s staleFeature) currentMark() StaleMark {
	mark := s.record.Stale
	if added := s.lastAdded(s.project.Keywords.Stale); !s.isSelf(added.By) {
		mark.Since, mark.By = added.At, added.By.ID
	} else if mark.Since.IsZero() {
		mark.Since = added.At
	}
	return mark
}

// unmark removes the stale keyword, and what went with it.
func (s staleFeature) unmark(why string) {
	if s.remove(s.project.Keywords.Stale, why) {
		s.restorePriority(why)
		s.record.Stale = StaleMark{}
	}
}

// rankOf returns a priority's place, from 0 for the highest, or -1.
func (s staleFeature) rankOf(priority string) int {
	return slices.IndexFunc(s.project.Priorities, func(p string) bool { return strings.EqualFold(p, priority) })
}

// lowerPriority returns the priority one step down, or "" to leave it as it is.
func (s staleFeature) lowerPriority() string {
	steps, rank := s.project.Priorities, s.rankOf(s.bug.Priority)
	if !s.facts.Tracker.Priority || rank < 0 || rank == len(steps)-1 || s.personChosePriority() {
		return ""
	}
	return steps[rank+1]
}

// personChosePriority reports whether someone has chosen the priority lately, or
// has ever set it after the bot did.
func (s staleFeature) personChosePriority() bool {
	botHasSet := false
	for _, c := range s.bug.History {
		switch {
		case c.Field != bug.Priority:
		case s.isSelf(c.By):
			botHasSet = true
		case botHasSet || s.isPerson(c.By) && s.now.Sub(c.At) < s.project.Stale.After.Std():
			return true
		}
	}
	return false
}

// restorePriority undoes the bot's demotion, unless someone has set the priority since.
func (s staleFeature) restorePriority(why string) {
	changed := last(s.bug.History, func(c bug.Change) bool { return c.Field == bug.Priority })
	if changed == nil || !s.isSelf(changed.By) {
		return
	}
	// The history serves when the record was lost, or an earlier try was refused.
	old := cmp.Or(s.record.Stale.Priority, changed.From)
	if rank := s.rankOf(old); rank >= 0 && rank < s.rankOf(s.bug.Priority) {
		s.act(Action{Op: SetPriority, Value: old, Why: why})
	}
}

// A staleNotice is what a stale bug's comment has to announce.
type staleNotice struct {
	team    bool
	lower   string
	closing bool
}

func (s staleFeature) noticeText(n staleNotice) markup.Doc {
	stale, k := s.project.Stale, s.project.Keywords
	quiet := days(s.now.Sub(s.lastActivity()))

	to := s.bug.Reporter
	opening := cmp.Or(stale.Notice, "This bug has had no activity for "+quiet+".")
	keepAlive := "Any reply undoes this. A must-gather, or word that it still happens on a current release, helps most."
	if n.team {
		to = s.bug.Assignee
		opening = cmp.Or(stale.TeamNotice, "This bug has waited on the team for "+quiet+".")
		keepAlive = "The reporter owes nothing, so it keeps its priority and stays open. A status update, or a question for the reporter, clears the mark."
	}

	effects := []string{opening, "It is marked " + k.Stale + "."}
	if n.lower != "" {
		effects = append(effects, fmt.Sprintf("Its priority goes from %s to %s.", s.bug.Priority, n.lower))
	}
	if n.closing {
		effects = append(effects, "If it stays quiet for "+days(stale.CloseAfter.Std())+" more, it will be closed.")
	}
	freeze := "To exempt it for good, the team can add " + k.Frozen
	if s.project.Commands.Write {
		freeze += " or comment /lifecycle frozen"
	}
	return markup.Doc{addressed(to, strings.Join(effects, " ")), markup.Paragraph(words("%s %s.", keepAlive, freeze))}
}

func (s staleFeature) closeText() markup.Doc {
	opening := cmp.Or(s.project.Stale.CloseNotice, "Closed, since the bug stayed quiet after its stale notice.")
	return plainText(opening + " If it still happens, please reopen it and attach a must-gather.")
}
