package triage

import (
	"slices"
	"strconv"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

const (
	// permissionPatience is how long a command waits for a permission check to
	// work, and the other features wait with it for the first holdUp of that.
	permissionPatience = time.Hour
	holdUp             = 5 * time.Minute
	// commandLife is the age past which a command that is found late changes nothing
	// on the tracker.
	commandLife = 14 * config.Day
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

// commandGroups starts the group of a request's actions, which is also the
// marker of its answer.
const commandGroups = "command/"

func commandGroup(commentKey, firstCall string) string {
	return commandGroups + digest(commentKey, firstCall)
}

// runCommands carries out each command that is new, in the order given.
func (d *decision) runCommands() {
	requests := d.newRequests()
	if !d.plan.Needs.None() {
		return
	}
	defer d.forgetOldCommands()
	for _, r := range requests {
		age := d.now.Sub(r.Created)
		if r.permission == Unknown && age < permissionPatience && slices.ContainsFunc(r.calls, d.needsPermission) {
			d.because("A command waits, since its author's permission could not be checked.")
			if d.mayWrite(Commands) {
				d.waiting = age < holdUp
				d.revisit(time.Minute)
			}
			return
		}
		d.runRequest(r)
	}
}

func (d *decision) newRequests() []request {
	var requests []request
	for _, c := range d.bug.Comments {
		if c.Author.ID == "" || !d.isPerson(c.Author) || c.Created.Before(d.project.Start) || !c.Created.After(d.record.CommandsUntil) {
			continue
		}
		if calls := slices.DeleteFunc(parseCalls(d.facts.Tracker.Syntax, c), d.hasRun); len(calls) > 0 {
			requests = append(requests, request{c, calls, d.permission(c.Author)})
		}
	}
	return requests
}

func (d *decision) hasRun(c call) bool { return d.ran(c) != nil }

// ran returns the record's entry for a call, or nil.
func (d *decision) ran(c call) *RanCommand {
	comment, text := commentKey(c.comment), c.digest()
	return last(d.record.Commands, func(r RanCommand) bool { return r.Comment == comment && r.Digest == text })
}

// forgetOldCommands replaces the oldest entries with the time of the last of them.
func (d *decision) forgetOldCommands() {
	excess := len(d.record.Commands) - maxRemembered
	if excess > 0 {
		byAge := slices.SortedStableFunc(slices.Values(d.record.Commands), func(a, b RanCommand) int { return a.At.Compare(b.At) })
		d.record.CommandsUntil, d.record.Commands = byAge[excess-1].At, byAge[excess:]
	}
}

func (d *decision) runRequest(r request) {
	d.group = commandGroup(commentKey(r.Comment), r.calls[0].digest())
	ignored := r.permission != Allowed && d.hasHadEnough(r.Comment)
	// The answer proves that the commands ran, even to a bot that lost its record.
	past := d.ownComment(d.group) != nil || d.now.Sub(r.Created) > commandLife

	a := answer{to: r.Comment, group: d.group}
	for _, c := range r.calls {
		var outcome result
		switch {
		case ignored:
		case past:
			outcome = d.heed(c, r.permission)
		default:
			outcome = d.runCall(c, r.permission)
		}
		a.results = append(a.results, outcome)
		d.record.Commands = append(d.record.Commands, RanCommand{commentKey(r.Comment), c.digest(), c.Name, r.Author.ID, r.Created, outcome.done})
	}
	if !ignored && !past {
		d.answers = append(d.answers, a)
	}
}

func (d *decision) hasHadEnough(c bug.Comment) bool {
	return len(d.answers) >= answersPerBug ||
		d.countRecent(c, func(RanCommand) bool { return true }) >= answersPerBug ||
		d.countRecent(c, func(r RanCommand) bool { return r.By == c.Author.ID }) >= answersPerPerson
}

// heed takes from a past command only what it tells the bot, such as to be mute.
func (d *decision) heed(c call, permission Permission) result {
	b, actions, mark := cloneBug(&d.bug), d.plan.Actions, d.record.Stale
	defer func() { d.bug, d.plan.Actions, d.record.Stale = b, actions, mark }()
	return d.runCall(c, permission)
}

func (d *decision) needsPermission(c call) bool {
	return c.Who == Team || c.Who == Reporter && c.comment.Author.ID != d.bug.Reporter.ID
}

func (d *decision) runCall(c call, permission Permission) result {
	switch {
	case c.mistake != "":
		return declined("%s", c.mistake)
	case permission == Allowed || c.Who == Anyone:
	case !d.needsPermission(c):
		limit := d.project.Commands.RetriagesPerDay
		if d.countRecent(c.comment, func(r RanCommand) bool { return r.Done && r.Verb == c.Name && r.By == c.comment.Author.ID }) >= limit {
			return declined("You can use /%s %d times a day. A new attachment or link is scanned without it.", c.Name, limit)
		}
	case permission == Unknown:
		return declined("Nothing was done for /%s, since your permission could not be checked. Please try again.", c.Name)
	default:
		return declined("Only %s may use /%s, so nothing was done.", c.Who, c.Name)
	}
	return c.run(d, c)
}

// countRecent counts the matching commands in the day before a comment.
func (d *decision) countRecent(c bug.Comment, match func(RanCommand) bool) int {
	n := 0
	for _, r := range d.record.Commands {
		if c.Created.Sub(r.At) < config.Day && match(r) {
			n++
		}
	}
	return n
}

// retriagedWith reports whether a comment gave a URL to a /retriage that ran.
func (d *decision) retriagedWith(c bug.Comment, url string) bool {
	ran := d.ran(call{Command: Command{Name: "retriage"}, argument: url, comment: c})
	return ran != nil && ran.Done
}
