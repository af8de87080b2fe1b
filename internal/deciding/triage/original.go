package triage

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// nameOriginals returns a result as it applies to this bug: without what people
// have rejected, and without bugs that may not be named here. It notes the live
// state of the others in the assessment.
func (d *decision) nameOriginals(a *assessment, stored *finding.Result) *finding.Result {
	result := *stored
	result.Findings = nil
	var rejected []string
	for _, f := range stored.Findings {
		if d.rejects(f) {
			rejected = append(rejected, f.ID)
			continue
		}
		f.Bugs = slices.DeleteFunc(slices.Clone(f.Bugs), func(u string) bool { return !d.nameOriginal(a, u) })
		result.Findings = append(result.Findings, f)
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		f.ExplainedBy = slices.DeleteFunc(slices.Clone(f.ExplainedBy), func(id string) bool { return slices.Contains(rejected, id) })
	}
	return &result
}

// nameOriginal looks up a signature's bug, and reports whether it may be named.
func (d *decision) nameOriginal(a *assessment, bugURL string) bool {
	name, onThisTracker := d.facts.Name(bugURL, d.bug.ID)
	if !onThisTracker {
		return true
	}
	chain := d.chain(name)
	self := slices.ContainsFunc(chain, d.isFamily)
	if hidden := slices.IndexFunc(chain, func(s *bug.Summary) bool { return !d.mayName(s) }); hidden >= 0 {
		chain = chain[:hidden]
	}
	if len(chain) == 0 {
		return false
	}
	original := reportBug(chain[len(chain)-1])
	original.Self = self
	a.originals[bugURL] = original
	return true
}

func (d *decision) chainAt(bugURL string) []*bug.Summary {
	name, ok := d.facts.Name(bugURL, d.bug.ID)
	if !ok {
		return nil
	}
	return d.chain(name)
}

// maxChain bounds a chain of duplicates, which a tracker may let form a loop.
const maxChain = 10

// chain returns the named bug, the bug that it duplicates, and so on.
func (d *decision) chain(name string) []*bug.Summary {
	var chain []*bug.Summary
	for name != "" && len(chain) < maxChain {
		s := d.otherBug(name)
		if s == nil || slices.ContainsFunc(chain, func(seen *bug.Summary) bool { return seen.ID == s.ID }) {
			break
		}
		chain, name = append(chain, s), s.DuplicateOf
	}
	return chain
}

// mayName reports whether everyone who sees this bug may learn of the other.
func (d *decision) mayName(s *bug.Summary) bool {
	return s.Audience == bug.Open || s.Audience == d.bug.Audience
}

func reportBug(s *bug.Summary) report.Bug {
	status := s.Status
	if s.Resolution != "" && !strings.EqualFold(s.Resolution, status) {
		status += ", " + s.Resolution
	}
	return report.Bug{Key: s.Key, URL: s.URL, Status: status}
}

// rejects reports whether someone has said /not-duplicate to a finding.
func (d *decision) rejects(f finding.Finding) bool {
	return containsFold(d.record.Rejected, f.ID) || d.names(f, d.record.Rejected...)
}

// names reports whether a finding leads to any of the bugs with these labels.
func (d *decision) names(f finding.Finding, labels ...string) bool {
	return len(labels) > 0 && slices.ContainsFunc(f.Bugs, func(u string) bool {
		return containsFold(labels, d.label(u)) ||
			slices.ContainsFunc(d.chainAt(u), func(s *bug.Summary) bool { return containsFold(labels, s.Key) })
	})
}

// label reduces the ways of writing one bug to one, for bugs on any tracker.
func (d *decision) label(text string) string {
	if name, ok := d.facts.Name(text, d.bug.ID); ok {
		return name
	}
	if u, err := url.Parse(text); err == nil && u.Host != "" {
		return cmp.Or(u.Query().Get("id"), path.Base(u.Path))
	}
	return strings.TrimPrefix(text, "#")
}
