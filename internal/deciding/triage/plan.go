package triage

import (
	"time"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A Plan is the outcome of a decision.
type Plan struct {
	// Needs are facts that the decision lacked. Until there are none, the rest of
	// the plan means nothing.
	Needs Needs

	Actions []Action
	Reasons []Reason
	// Record is what to remember about the bug, given that the actions succeed.
	Record Record
	// Baseline is for Recheck, should the actions be interrupted.
	Baseline Baseline

	// Scans are sources to download and scan.
	Scans []Source
	// SweepTasks are what the sweep could do to the bug.
	SweepTasks []SweepTask
	// LastActivity is when a person last worked on the bug.
	LastActivity time.Time
	// NothingDue is set on a stale bug that time alone will take no further.
	NothingDue bool
	// Recurrences are other bugs whose failure was confirmed in this one's cluster.
	Recurrences []Recurrence
	// Named are the bugs that the bot's reports name, and could be edited out of.
	Named []*bug.Summary
	// Memberships are the bug's, by the group's key, and Leads the keys of the groups
	// that have had it as their original. A decision that judges no source has no map.
	Memberships map[string]group.Member
	Leads       []string
	// Requests are for other bugs.
	Requests []Request
	// Document is the bug as the similarity index should hold it.
	Document *Document
	// Report is the bug's unrestricted report, whether or not it is posted.
	Report report.Report
	// Revisit asks for another look after that long.
	Revisit time.Duration
}

// A Feature is one of the bot's jobs, named as in the configuration.
type Feature string

// The features.
const (
	Commands       Feature = "commands"
	Report         Feature = "report"
	UpgradeBlocker Feature = "upgradeBlocker"
	Stale          Feature = "stale"
	TriageLabel    Feature = "triageLabel"
	AskForData     Feature = "askForData"
	Route          Feature = "route"
	Digest         Feature = "digest"
)

// A Reason is a sentence on why a feature acted as it did.
type Reason struct {
	Feature  Feature
	Text     string
	Audience bug.Audience
}

// A Recurrence says when a known bug's failure was last seen in a cluster.
type Recurrence struct {
	URL string    `json:"url"`
	At  time.Time `json:"at"`
	// Revives is the bug's ID, if it is marked stale.
	Revives string `json:"-"`
}
