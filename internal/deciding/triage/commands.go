package triage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// Who says who may give a command.
type Who string

// The circles of people who may give a command.
const (
	Anyone   Who = "anyone"
	Reporter Who = "the team and the reporter"
	Team     Who = "the team"
)

// whoMay narrows a command's circle to those whom the project lets give it.
func (d *decision) whoMay(who Who) Who {
	if who == Reporter && d.project.Commands.RetriagesPerDay == 0 {
		return Team
	}
	return who
}

// A Command is a slash command. Help and the manual are made from this.
type Command struct {
	// Name is the words after the slash.
	Name string
	// Argument is in brackets if it may be left out.
	Argument string
	Who      Who
	Help     string

	run func(*commandRunner, call) commandResult
}

// Usage returns the command as it is typed.
func (c Command) Usage() string { return strings.TrimSpace("/" + c.Name + " " + c.Argument) }

// AllCommands lists the slash commands.
func AllCommands() []Command {
	return []Command{
		{"retriage", "[URL]", Reporter, "Scan the bug's must-gathers again, and the one at URL.", (*commandRunner).retriage},
		{"duplicate", "BUG", Team, "Close this bug as a duplicate of BUG.", (*commandRunner).duplicate},
		{"duplicates", "BUG...", Team, "Close those bugs as duplicates of this one.", (*commandRunner).duplicates},
		{"not-duplicate", "BUG|SIGNATURE", Team, "Never suggest that bug or signature here again.", (*commandRunner).notDuplicate},
		{"remove-not-duplicate", "BUG|SIGNATURE", Team, "Take back a /not-duplicate.", (*commandRunner).removeNotDuplicate},
		{"component", "[NAME]", Team, "Move the bug to that component, or to the one that the report suggests.", (*commandRunner).component},
		{knownIssue, "[NUMBER]", Team, "Recognise this bug's error from now on. The rest of the comment is its workaround.", (*commandRunner).knownIssue},
		{"remove-known-issue", "", Team, "Forget that error's workaround.", (*commandRunner).removeKnownIssue},
		{"upgrade-blocker", "", Team, "Mark the bug as a suspected blocker of updates.", (*commandRunner).upgradeBlocker},
		{"remove-upgrade-blocker", "", Team, "Clear that suspicion. The bot will not raise it again.", (*commandRunner).removeUpgradeBlocker},
		{"impact-statement", "", Team, "Ask the assignee for an impact statement.", (*commandRunner).impactStatement},
		{"lifecycle stale", "", Team, "Mark the bug as stale.", (*commandRunner).lifecycleStale},
		{"lifecycle frozen", "", Team, "Keep the bug from ever going stale.", (*commandRunner).lifecycleFrozen},
		{"remove-lifecycle stale", "", Team, "Clear the stale mark, and restart the clock.", (*commandRunner).removeStale},
		{"remove-lifecycle frozen", "", Team, "Let the bug go stale again.", (*commandRunner).removeFrozen},
		{"dejabug help", "", Anyone, "List these commands.", (*commandRunner).help},
		{"dejabug explain", "", Team, "Say why each decision on this bug was or was not made.", (*commandRunner).explain},
		{"dejabug mute", "", Team, "Stop the bot from acting here, except on commands.", (*commandRunner).mute},
		{"dejabug unmute", "", Team, "Let the bot act here again.", (*commandRunner).unmute},
	}
}

// commandRunner carries out the slash commands in a bug's comments, and answers
// each comment once.
type commandRunner struct {
	*decision
	// waiting is set while the other features wait for a command, which might
	// change everything.
	waiting bool
	answers []answer
	// learnt is the answer to a /known-issue.
	learnt markup.Doc
}

const (
	// permissionWait is how long a command waits for a permission check to
	// work, and the other features wait with it for the first featuresWait of that.
	permissionWait = time.Hour
	featuresWait   = 5 * time.Minute
	// maxCommandAge is the age past which a command that is found late changes nothing
	// on the tracker.
	maxCommandAge = 14 * config.Day
	// People without permission get so many answers a day on a bug: each, and in all.
	answersPerPerson = 8
	answersPerBug    = 30
	// maxRemembered keeps a record within the size of an item.
	maxRemembered = 200
)

// A request is a comment, and those of its commands that are new.
type request struct {
	bug.Comment
	calls      []call
	permission Permission
}

// commentKey names a comment by what survives a bug's transfer, as IDs may not.
func commentKey(c bug.Comment) string {
	return digest(c.Author.ID, strconv.FormatInt(c.Created.Unix(), 10))
}

// commandBatches starts the batch of a request's actions, which is also the
// marker of its answer.
const commandBatches = "command/"

func commandBatch(commentKey, firstCall string) string {
	return commandBatches + digest(commentKey, firstCall)
}

// runCommands carries out each command that is new, in the order given.
func (cr *commandRunner) runCommands() {
	requests := cr.newRequests()
	if !cr.plan.Needs.None() {
		return
	}
	cr.resumeAnswers()
	defer cr.closeAsAsked()
	defer cr.forgetOldCommands()
	for _, r := range requests {
		age := cr.now.Sub(r.Created)
		if r.permission == Unknown && age < permissionWait && slices.ContainsFunc(r.calls, cr.needsPermission) {
			cr.because("A command waits, since its author's permission could not be checked.")
			if cr.mayWrite(Commands) {
				cr.waiting = age < featuresWait
				cr.revisit(time.Minute)
			}
			return
		}
		cr.runRequest(r)
	}
}

func (cr *commandRunner) newRequests() []request {
	var requests []request
	for _, c := range cr.bug.Comments {
		if c.Author.ID == "" || !cr.isPerson(c.Author) || c.Created.Before(cr.project.Start) || !c.Created.After(cr.record.CommandsUntil) {
			continue
		}
		if !cr.parsed(c).HasCalls {
			continue
		}
		if calls := slices.DeleteFunc(parseCalls(cr.facts.Tracker.Syntax, c), cr.hasRun); len(calls) > 0 {
			requests = append(requests, request{c, calls, cr.permission(c.Author)})
		}
	}
	return requests
}

func (cr *commandRunner) hasRun(c call) bool { return cr.record.ran(c) != nil }

// forgetOldCommands replaces the oldest entries with the time of the last of them.
func (cr *commandRunner) forgetOldCommands() {
	excess := len(cr.record.Commands) - maxRemembered
	if excess > 0 {
		byAge := slices.SortedStableFunc(slices.Values(cr.record.Commands), func(a, b RanCommand) int { return a.At.Compare(b.At) })
		cr.record.CommandsUntil, cr.record.Commands = byAge[excess-1].At, byAge[excess:]
	}
}

func (cr *commandRunner) runRequest(r request) {
	cr.batch = commandBatch(commentKey(r.Comment), r.calls[0].digest())
	ignored := r.permission != Allowed && cr.overAnswerLimit(r.Comment)
	// The answer proves that the commands ran, even to a bot that lost its record.
	past := cr.ownComment(cr.batch) != nil || cr.wasAnsweredByReport(r) || cr.now.Sub(r.Created) > maxCommandAge

	a := answer{to: r.Comment, batch: cr.batch}
	for _, c := range r.calls {
		var outcome commandResult
		switch {
		case ignored:
		case past:
			outcome = cr.replayQuietly(c, r.permission)
		default:
			outcome = cr.runCall(c, r.permission)
		}
		a.results = append(a.results, outcome)
		cr.record.Commands = append(cr.record.Commands, RanCommand{commentKey(r.Comment), c.digest(), c.Name, r.Author.ID, r.Created, outcome.done})
	}
	if !ignored && !past {
		cr.answers = append(cr.answers, a)
	}
}

// wasAnsweredByReport finds, for a bot that lost its record, the commands that got no answer of their own.
func (cr *commandRunner) wasAnsweredByReport(r request) bool {
	other := func(c call) bool { return c.Name != "retriage" && !strings.HasSuffix(c.Name, "not-duplicate") }
	return len(cr.facts.Record.Reports) == 0 && !slices.ContainsFunc(r.calls, other) && slices.ContainsFunc(cr.bug.Comments, func(c bug.Comment) bool {
		return cr.isSelf(c.Author) && strings.HasPrefix(c.Marker, reportPrefix) && c.Created.After(r.Created)
	})
}

func (cr *commandRunner) overAnswerLimit(c bug.Comment) bool {
	return len(cr.answers) >= answersPerBug ||
		cr.countRecent(c, func(RanCommand) bool { return true }) >= answersPerBug ||
		cr.countRecent(c, func(r RanCommand) bool { return r.By == c.Author.ID }) >= answersPerPerson
}

// replayQuietly takes from a past command only what it tells the bot, such as to be mute.
func (cr *commandRunner) replayQuietly(c call, permission Permission) commandResult {
	b, actions, requests, mark := cloneBug(&cr.bug), cr.plan.Actions, cr.plan.Requests, cr.record.Stale
	defer func() { cr.bug, cr.plan.Actions, cr.plan.Requests, cr.record.Stale = b, actions, requests, mark }()
	return cr.runCall(c, permission)
}

func (cr *commandRunner) needsPermission(c call) bool {
	return cr.takesPermission(c.Who, c.comment.Author)
}

// takesPermission reports whether a user has to be on the team to be in a circle.
func (cr *commandRunner) takesPermission(who Who, u bug.User) bool {
	return cr.whoMay(who) == Team || who == Reporter && u.ID != cr.bug.Reporter.ID
}

func (cr *commandRunner) runCall(c call, permission Permission) commandResult {
	switch {
	case c.mistake != "" && permission != Allowed && cr.takesPermission(c.meant, c.comment.Author):
		return declined("%s Only %s may use it.", c.mistake, cr.whoMay(c.meant))
	case c.mistake != "":
		return declined("%s", c.mistake)
	case permission == Allowed || c.Who == Anyone:
	case !cr.needsPermission(c):
		limit := cr.project.Commands.RetriagesPerDay
		if cr.countRecent(c.comment, func(r RanCommand) bool { return r.Done && r.Verb == c.Name && r.By == c.comment.Author.ID }) >= limit {
			return declined("You can use /%s %d times a day. A new attachment or link is scanned without it.", c.Name, limit)
		}
	case permission == Unknown:
		return declined("Nothing was done for /%s, since your permission could not be checked. Please try again.", c.Name)
	default:
		return declined("Only %s may use /%s, so nothing was done.", cr.whoMay(c.Who), c.Name)
	}
	return c.run(cr, c)
}

// countRecent counts the matching commands in the day before a comment.
func (cr *commandRunner) countRecent(c bug.Comment, match func(RanCommand) bool) int {
	n := 0
	for _, r := range cr.record.Commands {
		if c.Created.Sub(r.At) < config.Day && match(r) {
			n++
		}
	}
	return n
}

// A commandResult is the outcome of one command.
type commandResult struct {
	done bool
	text string
	// more is a longer answer, which is written once the features have decided.
	more func() markup.Doc
	// awaits is set if the answer has to tell what the sources show.
	awaits topic
}

// andReport makes the answer say how the report then stands.
func (r commandResult) andReport() commandResult {
	r.awaits = reportTopic
	return r
}

func done(format string, args ...any) commandResult {
	return commandResult{done: true, text: fmt.Sprintf(format, args...)}
}

func declined(format string, args ...any) commandResult {
	return commandResult{text: fmt.Sprintf(format, args...)}
}

func (c call) why() string { return "/" + c.Name + " from " + c.comment.Author.ID }

func (cr *commandRunner) retriage(c call) commandResult {
	if cr.record.Muted {
		return declined("The bot is muted here, until the team comments /dejabug unmute.")
	}
	if c.argument == "" && cr.permission(c.comment.Author) == Allowed {
		cr.vouch(c.comment)
	}
	cr.record.Round++
	cr.record.JudgedUntil = time.Time{}
	cr.record.AskedWhenSettled = cr.whySettled() != "" && !cr.statusChangedAfter(c.comment.Created)
	cr.record.ForgetRefusals()
	return done("Looked again.").andReport()
}

func (cr *commandRunner) upgradeBlocker(c call) commandResult {
	k := cr.project.Keywords
	r := cr.makeChanges(c, k.UpgradeBlocker+" is set. It means suspected: it blocks no update by itself.", adding(k.UpgradeBlocker), adding(k.Upgrades))
	if r.done {
		cr.record.Blocker.AddedFor, cr.record.Blocker.Source = "", ""
	}
	return r
}

func (cr *commandRunner) removeUpgradeBlocker(c call) commandResult {
	k := cr.project.Keywords
	// UpdatesBlocked stays: it records a risk that has been declared elsewhere.
	r := cr.makeChanges(c, k.UpgradeBlocker+" is off, and the bot will not add it again.",
		removing(k.UpgradeBlocker), removing(k.ImpactRequested), removing(k.ImpactProposed))
	cr.record.Blocker.Declined = cr.record.Blocker.Declined || r.done
	return r
}

func (cr *commandRunner) impactStatement(c call) commandResult {
	k := cr.project.Keywords
	if (blockerFeature{cr.decision}).impactKeyword() == k.UpdatesBlocked {
		return declined("The risk is already declared. To ask again, remove %s first.", k.UpdatesBlocked)
	}
	r := cr.makeChanges(c, "", adding(k.UpgradeBlocker), adding(k.Upgrades), adding(k.ImpactRequested), removing(k.ImpactProposed))
	if r.done {
		r.more = blockerFeature{cr.decision}.impactText
		cr.record.Blocker.AddedFor, cr.record.Blocker.Source = "", ""
	}
	return r
}

func (cr *commandRunner) lifecycleStale(c call) commandResult {
	k := cr.project.Keywords
	wasStale := cr.bug.HasKeyword(k.Stale)
	acknowledgement := "Marked " + k.Stale + "."
	if cr.mayWrite(Stale) {
		acknowledgement += " Any new activity clears it."
	}
	r := cr.makeChanges(c, acknowledgement, removing(k.Frozen), adding(k.Stale))
	if r.done {
		if !wasStale {
			cr.record.Stale.Warning = ""
		}
		cr.record.Stale.Since, cr.record.Stale.By = c.comment.Created, c.comment.Author.ID
	}
	return r
}

func (cr *commandRunner) lifecycleFrozen(c call) commandResult {
	k := cr.project.Keywords
	r := cr.makeChanges(c, "Marked "+k.Frozen+": this bug will not go stale.", adding(k.Frozen), removing(k.Stale))
	if r.done {
		staleFeature{cr.decision}.unmark(c.why())
	}
	return r
}

func (cr *commandRunner) removeStale(c call) commandResult {
	keyword := cr.project.Keywords.Stale
	r := cr.makeChanges(c, keyword+" is off, and the clock starts again.", removing(keyword))
	if r.done {
		staleFeature{cr.decision}.unmark(c.why())
	}
	return r
}

func (cr *commandRunner) removeFrozen(c call) commandResult {
	keyword := cr.project.Keywords.Frozen
	return cr.makeChanges(c, keyword+" is off.", removing(keyword))
}

func (cr *commandRunner) mute(call) commandResult {
	cr.record.Muted = true
	return done("Muted. The bot will only answer commands here, until the team comments /dejabug unmute.")
}

func (cr *commandRunner) unmute(call) commandResult {
	cr.record.Muted = false
	return done("Unmuted.")
}

func adding(keyword string) Action { return Action{Op: AddKeyword, Value: keyword} }

func removing(keyword string) Action { return Action{Op: RemoveKeyword, Value: keyword} }

// makeChanges makes a command's changes. A command can be found late, so it gives way
// to anyone who has changed the same thing since it was typed.
func (cr *commandRunner) makeChanges(c call, acknowledgement string, actions ...Action) commandResult {
	actions = slices.DeleteFunc(actions, func(a Action) bool { return a.isMade(cr.decision) })
	for _, a := range actions {
		if slices.ContainsFunc(cr.bug.History, func(change bug.Change) bool {
			return change.At.After(c.comment.Created) && !cr.isSelf(change.By) && a.touches(change)
		}) {
			return declined("Nothing was done for /%s, since someone has changed that by hand since.", c.Name)
		}
	}
	for _, a := range actions {
		a.Why = c.why()
		cr.act(a)
	}
	return done("%s", acknowledgement)
}

func (cr *commandRunner) help(call) commandResult {
	var doc markup.Doc
	for _, who := range []Who{Anyone, Reporter, Team} {
		var items [][]markup.Inline
		for _, c := range AllCommands() {
			if cr.whoMay(c.Who) == who {
				items = append(items, []markup.Inline{markup.Mono(c.Usage()), markup.Words(" " + c.Help)})
			}
		}
		if items != nil {
			doc = append(doc, markup.Paragraph(words("For %s:", who)), markup.List(items...))
		}
	}
	r := done("A command starts a line.")
	r.more = func() markup.Doc { return doc }
	return r
}

func (cr *commandRunner) explain(c call) commandResult {
	r := done("This is how the bot sees the bug now.")
	r.more = func() markup.Doc {
		var items [][]markup.Inline
		for _, reason := range cr.explanation() {
			if reason.Audience == bug.Open || reason.Audience == c.comment.Audience {
				items = append(items, []markup.Inline{markup.Words(reason.Text)})
			}
		}
		return markup.Doc{markup.List(items...)}
	}
	return r
}

// explanation gives the plan's reasons, and what it will do of its own accord.
func (cr *commandRunner) explanation() []Reason {
	reasons := slices.Clone(cr.plan.Reasons)
	for _, a := range cr.plan.Actions {
		verb := "The bot will "
		if a.DryRun {
			verb = "If it were allowed to, the bot would "
		}
		if a.Feature != Commands {
			reasons = append(reasons, Reason{a.Feature, verb + a.String() + ": " + a.Why + ".", a.Comment.Audience})
		}
	}
	if len(cr.record.Rejected) > 0 {
		reasons = append(reasons, Reason{Report, "People have turned down some suggestions, which are left out.", bug.Open})
	}
	return reasons
}
