package triage

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// nameOriginals returns a result as it applies to this bug: without what people
// have rejected, and without bugs that may not be named here. It notes the live
// state of the others in the assessment.
func (as assessor) nameOriginals(a *assessment, stored *finding.Result) *finding.Result {
	result := *stored
	result.Findings = nil
	var rejected []string
	for _, f := range stored.Findings {
		if as.rejects(f) {
			rejected = append(rejected, f.ID)
			continue
		}
		f.Bugs = slices.DeleteFunc(slices.Clone(f.Bugs), func(u string) bool { return !as.nameOriginal(a, u) })
		result.Findings = append(result.Findings, f)
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		f.ExplainedBy = slices.DeleteFunc(slices.Clone(f.ExplainedBy), func(id string) bool { return slices.Contains(rejected, id) })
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

// rejects reports whether someone has said /not-duplicate to a finding.
func (o otherBugs) rejects(f finding.Finding) bool {
	return containsFold(o.record.Rejected, f.ID) || o.names(f, o.record.Rejected...)
}

// names reports whether a finding leads to any of the bugs with these labels.
func (o otherBugs) names(f finding.Finding, labels ...string) bool {
	return len(labels) > 0 && slices.ContainsFunc(f.Bugs, func(u string) bool {
		return containsFold(labels, o.canonicalName(u)) ||
			slices.ContainsFunc(o.chainAt(u), func(s *bug.Summary) bool { return containsFold(labels, s.Key) })
	})
}
