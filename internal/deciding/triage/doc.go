// Package triage decides what should be true of a bug. It does no I/O and reads
// no clock, so a dry run, a real run and a test all see the same decision, and a
// repeated or reordered event does no harm.
//
// # The protocol
//
// [Decide] takes [Facts] and returns a [Plan]. A plan that has [Needs] is not
// ready: the caller fetches those into the facts, and decides again. A ready plan
// holds the writes to make ([Action]), a [Reason] for what each feature did or
// left alone, and the [Record] to store. The record is what the tracker cannot
// tell the bot, such as who muted it. Its JSON, the keys of actions and sources,
// and the markers of comments are all stored, and must keep their meaning.
//
// # The features
//
// Each feature is one file, and they run in this order:
//
//	commands.go  carries out slash commands, which commandline.go parses
//	lesson.go    learns a workaround from /known-issue
//	blocker.go   UpgradeBlocker, with the impact statement in impact.go
//	report.go    posts and edits the report, notifying only of what news.go finds
//	             (frozen.go has the report whose scan has expired)
//	label.go     keeps one triage label on the bug
//	ask.go       asks once for a must-gather
//	stale.go     marks, revives and closes quiet bugs
//	outbreak.go  tells a group's original how far its failure has spread
//	retract.go   edits out the bugs that the bot may name no longer
//	answer.go    answers each comment's commands, once
//
// Once the commands have run, sources.go lists what may hold evidence, limit.go
// chooses what to read, and assess.go works out what it says, apart for each
// audience, and groups.go finds the bugs that share its failure. Only the public
// assessment may feed a keyword, the index or a public
// comment.
//
// # What the features share
//
// They all work on one decision (decide.go). Through it a feature reads the bug's
// history (history.go), asks for facts (facts.go) and adds actions (action.go).
// Each action is applied at once to the decision's copy of the bug, so a feature
// sees what the earlier ones did, and a second look has nothing left to do.
//
// What time alone brings about, such as going stale, waits until the sweep has
// chosen the bug for it (sweep.go). That is what caps the writes of one sweep.
package triage
