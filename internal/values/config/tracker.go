package config

import "strings"

// A TrackerKind is the software that holds a project's bugs. It is also the key
// of the project's section for that tracker.
type TrackerKind string

// The kinds of tracker.
const (
	KindJira     TrackerKind = "jira"
	KindGitHub   TrackerKind = "github"
	KindBugzilla TrackerKind = "bugzilla"
)

// Trackers lists the name of every kind.
func Trackers() []string { return []string{string(KindJira), string(KindGitHub), string(KindBugzilla)} }

// Kind returns the kind of the project's tracker. It is "" unless the project
// has exactly one, which Parse makes sure of.
func (p *Project) Kind() TrackerKind {
	switch j, g, b := p.Jira != nil, p.GitHub != nil, p.Bugzilla != nil; {
	case j && !g && !b:
		return KindJira
	case g && !j && !b:
		return KindGitHub
	case b && !j && !g:
		return KindBugzilla
	}
	return ""
}

// Site returns the address of the project's tracker, spelt alike for all projects there.
func (p *Project) Site() string {
	var address string
	switch p.Kind() {
	case KindJira:
		address = p.Jira.URL
	case KindGitHub:
		address = p.GitHub.URL
	case KindBugzilla:
		address = p.Bugzilla.URL
	}
	return strings.ToLower(strings.TrimRight(address, "/"))
}
