// Package report says what scans found: as a comment on a bug, in a terminal, or
// as a web page. All three reach the same conclusion in the same words, and
// differ in how much they have room for.
package report

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A Report is everything that there is to tell one audience about one bug.
type Report struct {
	// The first source decides the verdict. The others are noted beside it.
	Sources []Source
	// Bugs holds the end of the duplicate chain of each URL in the findings. A
	// URL that is absent is on another tracker.
	Bugs    map[string]Bug
	Related []Related
	// LeftOut names the files that limits.archivesPerBug kept from being read.
	LeftOut []string
	// Blocker is a finished sentence or two about UpgradeBlocker.
	Blocker string
	// Commands is whether to offer /duplicate, /not-duplicate and /retriage.
	Commands bool
	// TeamRetriages is set where the reporter may not give /retriage.
	TeamRetriages bool
}

// A Source is an archive or a piece of text, with its Result or its Failure.
type Source struct {
	// Name reads well after "in": a file's name, a URL, or "the description".
	Name string
	By   bug.User
	// Reporter is set when By filed the bug.
	Reporter bool
	Result   *finding.Result
	Failure  *finding.Failure
	// Retrying is set when a source that failed will be tried again.
	Retrying bool
}

// A Bug is another bug that a report names.
type Bug struct {
	Key, URL, Status string
	// Self is set when the bug in hand is this one, or its clone.
	Self bool
}

// A Related bug resembles the one in hand, though no signature says so.
type Related struct {
	Bug
	Title string
	// Symptoms and Words are what the two bugs share.
	Symptoms, Words []string
}

// Verdict identifies the conclusion, and is empty if there is none. It stays the
// same while only evidence, statuses or side notes change.
func (r Report) Verdict() string {
	d := r.diagnosis()
	parts := []string{string(d.verdict), d.subject()}
	if d.lead != nil && d.verdict != unexplained {
		parts = append(parts, string(d.lead.Confidence))
	}
	if d.verdict == duplicate || d.verdict == regression {
		parts = append(parts, strings.ToLower(keyInURL(d.lead.Bugs[0])))
	}
	return join("/", parts...)
}

// Headline is the conclusion in one sentence, or nil if there is none.
func (r Report) Headline() []markup.Inline { return r.diagnosis().headline() }

// Duplicate returns the bug on this tracker that the report names as the original.
func (r Report) Duplicate() (Bug, bool) {
	if d := r.diagnosis(); d.verdict == duplicate && d.original.Key != "" {
		return d.original, true
	}
	return Bug{}, false
}

func (r Report) diagnosis() diagnosis {
	if len(r.Sources) == 0 || r.Sources[0].Result == nil {
		return diagnose(&finding.Result{}, nil)
	}
	return diagnose(r.Sources[0].Result, r.Bugs)
}

// original returns the bug that tracks f for the cluster's release.
func original(f *finding.Finding, bugs map[string]Bug) (Bug, bool) {
	if f.Kind != finding.Bug || len(f.Bugs) == 0 {
		return Bug{}, false
	}
	b := bugs[f.Bugs[0]]
	if b.URL == "" {
		b.URL = f.Bugs[0]
	}
	b.Self = slices.ContainsFunc(f.Bugs, func(url string) bool { return bugs[url].Self })
	return b, true
}
