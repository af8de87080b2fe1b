package triage

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// otherBugs follows the links from the bug in hand to others: duplicates and clones.
type otherBugs struct{ *decision }

func (d *decision) others() otherBugs { return otherBugs{d} }

// maxChain bounds a chain of duplicates, which a tracker may let form a loop.
const maxChain = 10

// chain returns the named bug, the bug that it duplicates, and so on.
func (o otherBugs) chain(name string) []*bug.Summary {
	var chain []*bug.Summary
	for name != "" && len(chain) < maxChain {
		s := o.otherBug(name)
		if s == nil || slices.ContainsFunc(chain, func(seen *bug.Summary) bool { return seen.ID == s.ID }) {
			break
		}
		chain, name = append(chain, s), s.DuplicateOf
	}
	return chain
}

func (o otherBugs) chainAt(bugURL string) []*bug.Summary {
	name, ok := o.facts.Name(bugURL, o.bug.ID)
	if !ok {
		return nil
	}
	return o.chain(name)
}

// mayName reports whether everyone who sees this bug may learn of the other.
func (o otherBugs) mayName(s *bug.Summary) bool {
	return s.VisibleFrom(&o.bug.Summary)
}

// name returns the name of the bug on this tracker that a person's text refers to.
// Where keys start with a project, as on Jira, a bare number is in this bug's.
func (o otherBugs) name(text string) (string, bool) {
	name, ok := o.facts.Name(text, o.bug.ID)
	if number := strings.TrimPrefix(text, "#"); !ok && isNumber(number) {
		return o.facts.Name(strings.TrimRight(o.bug.Key, "0123456789")+number, o.bug.ID)
	}
	return name, ok
}

// canonicalName reduces the ways of writing one bug to one, for bugs on any tracker.
func (o otherBugs) canonicalName(text string) string {
	if name, ok := o.name(text); ok {
		return name
	}
	if u, err := url.Parse(text); err == nil && u.Host != "" {
		return cmp.Or(u.Query().Get("id"), path.Base(u.Path))
	}
	return strings.TrimPrefix(text, "#")
}

func reportBug(s *bug.Summary) report.Bug {
	status := s.Status
	if s.Resolution != "" && !strings.EqualFold(s.Resolution, status) {
		status += ", " + s.Resolution
	}
	return report.Bug{Key: s.Key, URL: s.URL, Status: status, Title: s.Title, FixedIn: fixedIn(s)}
}

// unfixed matches the resolutions of bugs that were closed without a fix.
var unfixed = regexp.MustCompile(`(?i)won|not|dup|invalid|incomplete|works|obsolete|insufficient|defer|cantfix|can't|eol|stale`)

// fixedIn returns the versions that have a bug's fix. Until it is closed they are only its targets.
func fixedIn(s *bug.Summary) []string {
	if !s.Closed || unfixed.MatchString(s.Resolution) {
		return nil
	}
	return s.FixVersions
}

// maxAncestors bounds a line of clones, each step of which is a request to the
// tracker. A fix is cloned once for each release that it goes back to.
const maxAncestors = 10

// isFamily reports whether s is the bug in hand, or joined to it by cloning: one
// descends from the other, or both from a third.
func (o otherBugs) isFamily(s *bug.Summary) bool {
	if s.ID == o.bug.ID {
		return true
	}
	// A Jira issue can clone several others, and ClonedFrom names only the first.
	own := append(o.lineage(&o.bug.Summary), o.bug.Clones...)
	return slices.ContainsFunc(o.lineage(s), func(key string) bool { return containsFold(own, key) })
}

// lineage returns the keys of a bug, the bug that it is a clone of, and so on. It
// ends at one that cannot be read, or where the links form a loop.
func (o otherBugs) lineage(s *bug.Summary) []string {
	keys := []string{s.Key}
	for s != nil && s.ClonedFrom != "" && len(keys) <= maxAncestors && !containsFold(keys, s.ClonedFrom) {
		keys = append(keys, s.ClonedFrom)
		s = o.otherBug(s.ClonedFrom)
	}
	return keys
}
