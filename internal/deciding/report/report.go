// Package report words a diagnosis: as a comment on a bug, in a terminal, as a web
// page or as JSON. It draws no conclusion of its own.
//
// What is said, and in which order, is one list: see chapters.go. A renderer only
// lays that list out. A comment has to fit on a screen, so it gets the first problem
// whole and the rest in a line each, while the terminal and the page get everything.
package report

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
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
	Group   Group
	Related []Related
	// LeftOut names the files that limits.archivesPerBug kept from being read.
	LeftOut []string
	// Component is the bug's own, which is never suggested.
	Component string
	// Restricted is set for an audience that is narrower than the bug's.
	Restricted bool
	// Blocker is a finished sentence or two about UpgradeBlocker.
	Blocker string
	// Commands is whether to offer /duplicate, /not-duplicate and the like.
	Commands bool
	// TeamRetriages is set where the reporter may not give /retriage.
	TeamRetriages bool
}

// A Source is an archive or a piece of text, with its Diagnosis or its Failure.
type Source struct {
	// Name reads well after "in": a file's name, a URL, or "the description".
	Name string
	By   bug.User
	// Reporter is set when By filed the bug.
	Reporter  bool
	Diagnosis diagnosis.Diagnosis
	Failure   *finding.Failure
	// Retrying is set when a source that failed will be tried again.
	Retrying bool
}

// A Bug is another bug that a report names.
type Bug struct {
	Key, URL, Status, Title string
	// FixedIn is set once it has been fixed, in versions that the tracker names.
	FixedIn []string
	// Self is set when the bug in hand is this one, or its clone.
	Self bool
}

// A Related bug is written in much the same words as the one in hand.
type Related struct {
	Bug
	// Words are those that the two bugs share.
	Words []string
}

// Verdict identifies the conclusion, and is empty if there is none. It stays the
// same while only evidence, statuses or side notes change.
func (r Report) Verdict() string {
	t := r.tell()
	if !t.speaks() {
		return ""
	}
	parts := []string{string(t.Diagnosis.Verdict), t.subject()}
	if f := t.Lead().Finding; f != nil {
		parts = append(parts, string(f.Confidence))
		if t.original.URL != "" && !t.original.Self {
			parts = append(parts, strings.ToLower(keyInURL(f.Bugs[0])))
		}
	}
	return join("/", parts...)
}

// Headline is the conclusion in a sentence or two, or nil if there is none.
func (r Report) Headline() []markup.Inline { return r.tell().headline() }

// Duplicate returns the bug on this tracker that the report names as the original.
func (r Report) Duplicate() (Bug, bool) { return r.tell().duplicate() }

// A telling is a report on its way to one kind of reader.
type telling struct {
	Report
	// Diagnosis is the first source's, or an empty one.
	diagnosis.Diagnosis
	// original is the bug that tracks the lead, if a signature names one.
	original Bug
	// full is set where there is room for everything.
	full bool
}

func (r Report) tell() telling {
	t := telling{Report: r}
	if len(r.Sources) == 0 || r.Sources[0].Failure != nil {
		t.Diagnosis = diagnosis.Empty()
		return t
	}
	t.Diagnosis = r.Sources[0].Diagnosis
	t.original = r.originalOf(t.Lead().Finding)
	return t
}

func tellInFull(name string, d diagnosis.Diagnosis) telling {
	t := Report{Sources: []Source{{Name: name, Reporter: true, Diagnosis: d}}}.tell()
	t.full = true
	return t
}

// originalOf returns the bug that tracks a finding for the cluster's release, or a zero one.
func (r Report) originalOf(f *finding.Finding) Bug {
	if f == nil || f.Kind != finding.Bug || len(f.Bugs) == 0 {
		return Bug{}
	}
	b := r.Bugs[f.Bugs[0]]
	if b.URL == "" {
		b.URL = f.Bugs[0]
	}
	b.Self = slices.ContainsFunc(f.Bugs, func(url string) bool { return r.Bugs[url].Self })
	return b
}

func (t telling) duplicate() (Bug, bool) {
	if t.original.Key != "" {
		return t.original, !t.original.Self && !t.Lead().Finding.Regression
	}
	g := t.Group
	return g.Original, g.Original.Key != "" && g.Leads && !t.regressed()
}

// subject is what the verdict is about: a signature, a culprit's failure, or an operator.
func (t telling) subject() string {
	switch lead := t.Lead(); {
	case lead.Finding != nil || lead.Cause() != nil:
		return lead.Subject()
	case len(t.Unexplained) > 0:
		return t.Unexplained[0].Operator
	}
	return ""
}
