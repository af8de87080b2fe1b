package triage

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// nameOriginals returns a result without the bugs that people have rejected, or that
// may not be named here. It notes the live state of the others in the assessment.
// A finding outlives its bug: the diagnosis may be right though the bug is another.
func (as assessor) nameOriginals(a *assessment, stored *finding.Result) *finding.Result {
	result := *stored
	result.Findings = slices.Clone(stored.Findings)
	for i := range result.Findings {
		f := &result.Findings[i]
		if containsFold(as.record.Rejected, f.ID) {
			f.Bugs = nil
		}
		if as.names(*f, as.record.Rejected...) {
			f.Kind, f.Bugs, f.FixedIn, f.Regression = finding.Class, nil, "", false
		}
		f.Bugs = slices.DeleteFunc(slices.Clone(f.Bugs), func(u string) bool { return !as.nameOriginal(a, u) })
	}
	return &result
}

// nameOriginal looks up a signature's bug, and reports whether it may be named.
func (as assessor) nameOriginal(a *assessment, bugURL string) bool {
	name, onThisTracker := as.facts.Name(bugURL, as.bug.ID)
	if !onThisTracker {
		return true
	}
	chain := as.chain(name)
	self := slices.ContainsFunc(chain, as.isFamily)
	if hidden := slices.IndexFunc(chain, func(s *bug.Summary) bool { return !as.mayName(s) }); hidden >= 0 {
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

// names reports whether a finding leads to any of the bugs with these labels.
func (o otherBugs) names(f finding.Finding, labels ...string) bool {
	return len(labels) > 0 && slices.ContainsFunc(f.Bugs, func(u string) bool {
		return containsFold(labels, o.canonicalName(u)) ||
			slices.ContainsFunc(o.chainAt(u), func(s *bug.Summary) bool { return containsFold(labels, s.Key) })
	})
}
