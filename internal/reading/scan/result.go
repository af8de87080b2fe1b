package scan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A candidate is one of a source's gathers, with what was collected from it.
type candidate struct {
	*gather.Gather
	evaluation *signature.Evaluation
	collector  collect.Collector
	snapshot   *cluster.Snapshot
	verdict    *signature.Verdict
}

// weight says how much a gather can tell. The newest is of no use if it is a
// product's own gather, or a note that lies beside the must-gather.
func (c *candidate) weight() int {
	switch {
	case c.snapshot.Operators != nil && c.Kind.Provides().WholeCluster:
		return 4
	case c.snapshot.Operators != nil:
		return 3
	case c.isWhole():
		return 2
	case c.Kind.Provides().Data:
		return 1
	}
	return 0
}

// isWhole reports whether the gather has the cluster's version or its operators. One
// from a product's own gather image, or of a single namespace, does not.
func (c *candidate) isWhole() bool { return c.snapshot.Version != nil || c.snapshot.Operators != nil }

// isBroken reports whether the gather shows a cluster in trouble. One that lacks the
// cluster's state cannot: healthy clusters are full of alarming text.
func (c *candidate) isBroken() bool {
	if c.Kind.Provides().ControlPlanes && slices.ContainsFunc(c.snapshot.Pods, isBackingOff) {
		return true
	}
	isProblem := func(f finding.Finding) bool { return !f.Advisory }
	judged := finding.Result{Snapshot: c.snapshot, Findings: c.verdict.Findings, Remarks: c.verdict.Remarks}
	troubles := len(judged.Unexplained()) + len(finding.Complaints(c.snapshot))
	return c.isWhole() && (troubles > 0 || c.snapshot.Status.Stalled || slices.ContainsFunc(c.verdict.Findings, isProblem))
}

func isBackingOff(p cluster.Pod) bool {
	return slices.ContainsFunc(p.Containers, func(c cluster.Container) bool { return strings.HasSuffix(c.State.Reason, "BackOff") })
}

func (c *candidate) judge() {
	for i := range c.Texts {
		c.Texts[i].Body = present(c.Texts[i].Body, c.Texts[i].Ending.Text)
	}
	c.verdict = c.evaluation.Judge(signature.Facts{
		Input: c.Kind, Cluster: c.snapshot.Status, Estimated: c.snapshot.Clock != cluster.Recorded,
		Unhealthy: finding.Unhealthy(c.snapshot), Texts: c.Texts,
	})
}

// skippedBeyond returns what only c could not read. It may be why c seems healthy.
func (c *candidate) skippedBeyond(other *candidate) []finding.Skip {
	var own []finding.Skip
	for _, skip := range c.Skipped {
		if !slices.Contains(other.Skipped, skip) {
			own = append(own, finding.Skip{File: path.Join(c.Root, skip.File), Why: skip.Why})
		}
	}
	return own
}

// choose returns the gather to report on. A broken one comes first, since a healthy
// one is packed beside it for comparison, or to show that the trouble has passed.
func choose(all []*candidate) *candidate {
	if broken := slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool { return !c.isBroken() }); len(broken) > 0 {
		all = broken
	}
	return slices.MaxFunc(all, func(a, b *candidate) int {
		return cmp.Or(
			cmp.Compare(a.weight(), b.weight()),
			a.snapshot.Status.GatheredAt.Compare(b.snapshot.Status.GatheredAt),
			cmp.Compare(a.Root, b.Root),
		)
	})
}

// judge reports on one gather, since those of different clusters or times must
// not mix.
func (s *Scanner) judge(all []*candidate, partial string) *finding.Result {
	for _, c := range all {
		c.judge()
	}
	best := choose(all)
	result := &finding.Result{
		Input: best.Kind, Snapshot: s.withTexts(best), Coverage: finding.Coverage{Partial: partial, Skipped: best.Skipped},
	}
	for _, c := range all {
		if c != best && c.Kind.Provides().Data {
			result.Gather = cmp.Or(best.Root, ".")
			result.OtherGathers = append(result.OtherGathers, cmp.Or(c.Root, "."))
			result.Skipped = append(result.Skipped, c.skippedBeyond(best)...)
		}
		newer := c.snapshot.Status.GatheredAt.After(cmp.Or(result.HealthyAt, best.snapshot.Status.GatheredAt))
		if newer && best.isBroken() && !c.isBroken() && c.snapshot.Operators != nil {
			result.HealthyAt = c.snapshot.Status.GatheredAt
		}
	}
	return s.conclude(result, best.verdict)
}

func (s *Scanner) conclude(r *finding.Result, v *signature.Verdict) *finding.Result {
	r.Findings, r.Remarks = v.Findings, v.Remarks
	// Prose may give a version that no output of oc does.
	r.Snapshot.Status.Version = cmp.Or(r.Snapshot.Status.Version, v.Cluster.Version)
	r.Skipped = append(append([]finding.Skip{}, r.Skipped...), v.Skipped...)
	r.UpdateRisks = s.Risks.Of(r.Snapshot)
	r.Explanation = v.Explain(s.Explain)
	redact.All(r)
	r.Edition = s.Catalogue.Edition()
	return r
}
