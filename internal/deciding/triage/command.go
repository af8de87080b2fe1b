package triage

import (
	"strings"

	"github.com/dejabug/dejabug/internal/values/markup"
)

// Who says who may give a command.
type Who string

// The circles of people who may give a command.
const (
	Anyone   Who = "anyone"
	Reporter Who = "the team, and the reporter"
	Team     Who = "the team"
)

// A Command is a slash command. Help and the manual are made from this.
type Command struct {
	// Name is the words after the slash.
	Name string
	// Argument is in brackets if it may be left out.
	Argument string
	Who      Who
	Help     string

	run func(*decision, call) result
}

// Usage returns the command as it is typed.
func (c Command) Usage() string { return strings.TrimSpace("/" + c.Name + " " + c.Argument) }

// AllCommands lists the slash commands.
func AllCommands() []Command {
	return []Command{
		{"retriage", "[URL]", Reporter, "Scan the bug's must-gathers again, and the one at URL.", (*decision).retriage},
		{"duplicate", "BUG", Team, "Close this bug as a duplicate of BUG.", (*decision).duplicate},
		{"not-duplicate", "BUG|SIGNATURE", Team, "Never suggest that bug or signature here again.", (*decision).notDuplicate},
		{"upgrade-blocker", "", Team, "Mark the bug as a suspected blocker of updates.", (*decision).upgradeBlocker},
		{"remove-upgrade-blocker", "", Team, "Clear that suspicion. The bot will not raise it again.", (*decision).removeUpgradeBlocker},
		{"impact-statement", "", Team, "Ask the assignee for an impact statement.", (*decision).impactStatement},
		{"lifecycle stale", "", Team, "Mark the bug as stale.", (*decision).lifecycleStale},
		{"lifecycle frozen", "", Team, "Keep the bug from ever going stale.", (*decision).lifecycleFrozen},
		{"remove-lifecycle stale", "", Team, "Clear the stale mark, and restart the clock.", (*decision).removeStale},
		{"remove-lifecycle frozen", "", Team, "Let the bug go stale again.", (*decision).removeFrozen},
		{"dejabug help", "", Anyone, "List these commands.", (*decision).help},
		{"dejabug explain", "", Team, "Say why each decision on this bug was or was not made.", (*decision).explain},
		{"dejabug mute", "", Team, "Stop the bot from acting here, except on commands.", (*decision).mute},
		{"dejabug unmute", "", Team, "Let the bot act here again.", (*decision).unmute},
	}
}

func (d *decision) help(call) result {
	var items [][]markup.Inline
	for _, c := range AllCommands() {
		items = append(items, []markup.Inline{markup.Mono(c.Usage()), markup.Words(" " + c.Help)})
	}
	r := done("A command starts a line. Anyone may ask for help, and the reporter may retriage; the rest is for the team.")
	r.more = func() markup.Doc { return markup.Doc{markup.List(items...)} }
	return r
}
