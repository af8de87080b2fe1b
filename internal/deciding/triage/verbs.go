package triage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

func (c call) why() string { return "/" + c.Name + " from " + c.comment.Author.ID }

func (d *decision) retriage(c call) result {
	if d.record.Muted {
		return declined("The bot is muted here. Use /dejabug unmute first.")
	}
	d.record.Round++
	d.record.AskedWhenSettled = d.settled() != "" && !d.statusChangedAfter(c.comment.Created)
	d.record.Forgive()
	if !d.mayWrite(Report) {
		return done("Looking again. Reports are off in this project, but /dejabug explain gives the verdict.")
	}
	return done("Looking again. Anything new will be in the report.")
}

func (d *decision) duplicate(c call) result {
	name, ok := d.facts.Name(c.argument, d.bug.ID)
	if !ok {
		return declined("That is not a bug on this tracker, so this one cannot be linked to it.")
	}
	chain := d.chain(name)
	switch {
	case len(chain) == 0 || !d.mayName(chain[0]):
		// One answer for both, so that it tells nothing of a restricted bug.
		return declined("There is no bug %s that everyone here can see.", name)
	case chain[0].ID == d.bug.ID:
		return declined("A bug cannot be a duplicate of itself.")
	case slices.ContainsFunc(chain, func(s *bug.Summary) bool { return s.ID == d.bug.ID }):
		return declined("%s is already a duplicate of this bug, so that would make a loop.", chain[0].Key)
	case d.bug.Closed:
		return declined("This bug is already closed.")
	}
	original := chain[0].Key
	return d.obey(c, "Closed as a duplicate of "+original+".", Action{Op: CloseDuplicate, Value: original})
}

// bugLabel matches a bug's number or key, on any tracker.
var bugLabel = regexp.MustCompile(`^(?:\d+|[A-Za-z][A-Za-z0-9_]*-\d+|[\w.-]+/[\w.-]+#\d+)$`)

func (d *decision) notDuplicate(c call) result {
	targets := []string{strings.ToLower(c.argument)}
	if !d.facts.IsSignature(targets[0]) {
		// A bare number may mean a bug here, or one on the tracker that a signature names.
		targets = slices.DeleteFunc([]string{c.argument, d.label(c.argument)}, func(t string) bool { return !bugLabel.MatchString(t) })
	}
	if len(targets) == 0 {
		return declined("That is neither a bug nor a signature.")
	}
	for _, target := range targets {
		if !containsFold(d.record.Rejected, target) {
			d.record.Rejected = append(d.record.Rejected, target)
		}
	}
	return done("Thanks. The bot will not suggest %s on this bug again.", targets[0])
}

func (d *decision) upgradeBlocker(c call) result {
	k := d.project.Keywords
	r := d.obey(c, k.UpgradeBlocker+" is set. It means suspected: it blocks no update by itself.", adding(k.UpgradeBlocker), adding(k.Upgrades))
	if r.done {
		d.record.Blocker.AddedFor = ""
	}
	return r
}

func (d *decision) removeUpgradeBlocker(c call) result {
	k := d.project.Keywords
	// UpdatesBlocked stays: it records a risk that has been declared elsewhere.
	r := d.obey(c, k.UpgradeBlocker+" is off, and the bot will not add it again.",
		removing(k.UpgradeBlocker), removing(k.ImpactRequested), removing(k.ImpactProposed))
	d.record.Blocker.Declined = d.record.Blocker.Declined || r.done
	return r
}

func (d *decision) impactStatement(c call) result {
	k := d.project.Keywords
	if d.stage() == k.UpdatesBlocked {
		return declined("The risk is already declared. To ask again, remove %s first.", k.UpdatesBlocked)
	}
	r := d.obey(c, "", adding(k.UpgradeBlocker), adding(k.Upgrades), adding(k.ImpactRequested), removing(k.ImpactProposed))
	if r.done {
		r.more, d.record.Blocker.AddedFor = d.impactText, ""
	}
	return r
}

func (d *decision) lifecycleStale(c call) result {
	k := d.project.Keywords
	wasStale := d.bug.HasKeyword(k.Stale)
	acknowledgement := "Marked " + k.Stale + "."
	if d.mayWrite(Stale) {
		acknowledgement += " Any new activity clears it."
	}
	r := d.obey(c, acknowledgement, removing(k.Frozen), adding(k.Stale))
	if r.done {
		if !wasStale {
			d.record.Stale.Warning = ""
		}
		d.record.Stale.Since, d.record.Stale.By = c.comment.Created, c.comment.Author.ID
	}
	return r
}

func (d *decision) lifecycleFrozen(c call) result {
	k := d.project.Keywords
	r := d.obey(c, "Marked "+k.Frozen+": this bug will not go stale.", adding(k.Frozen), removing(k.Stale))
	if r.done {
		d.unmark(c.why())
	}
	return r
}

func (d *decision) removeStale(c call) result {
	keyword := d.project.Keywords.Stale
	r := d.obey(c, keyword+" is off, and the clock starts again.", removing(keyword))
	if r.done {
		d.unmark(c.why())
	}
	return r
}

func (d *decision) removeFrozen(c call) result {
	keyword := d.project.Keywords.Frozen
	return d.obey(c, keyword+" is off.", removing(keyword))
}

func (d *decision) mute(call) result {
	d.record.Muted = true
	return done("Muted. The bot will only answer commands here, until /dejabug unmute.")
}

func (d *decision) unmute(call) result {
	d.record.Muted = false
	return done("Unmuted.")
}

func adding(keyword string) Action   { return Action{Op: AddKeyword, Value: keyword} }
func removing(keyword string) Action { return Action{Op: RemoveKeyword, Value: keyword} }

// obey makes a command's changes. A command can be found late, so it gives way
// to anyone who has changed the same thing since it was typed.
func (d *decision) obey(c call, acknowledgement string, actions ...Action) result {
	actions = slices.DeleteFunc(actions, d.shows)
	for _, a := range actions {
		if slices.ContainsFunc(d.bug.History, func(change bug.Change) bool {
			return change.At.After(c.comment.Created) && !d.isSelf(change.By) && a.touches(change)
		}) {
			return declined("Nothing was done for /%s, since someone has changed that by hand since.", c.Name)
		}
	}
	for _, a := range actions {
		a.Why = c.why()
		d.act(a)
	}
	return done("%s", acknowledgement)
}
