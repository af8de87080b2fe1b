package scan

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A candidate is one of a source's gathers, with what was collected from it.
type candidate struct {
	*gather.Gather
	collect.Summary
	evaluation *signature.Evaluation
	survey     collect.Survey
}

// weight says how much a gather can tell. The newest is of no use if it is a
// product's own gather, or a note that lies beside the must-gather.
func (c *candidate) weight() int {
	switch {
	case c.State.Operators != nil && c.Kind.Provides().WholeCluster:
		return 4
	case c.State.Operators != nil:
		return 3
	case c.Whole:
		return 2
	case c.Kind.Provides().Data:
		return 1
	}
	return 0
}

// judge reports on one gather, since those of different clusters or times must
// not mix.
func (s *Scanner) judge(all []*candidate, partial string) *finding.Result {
	best := slices.MaxFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.weight(), b.weight()), a.Cluster.GatheredAt.Compare(b.Cluster.GatheredAt), cmp.Compare(a.Root, b.Root))
	})
	result := &finding.Result{
		Input: best.Kind, Partial: partial, Skipped: best.Skipped,
		Complaints: best.Complaints, Crashes: best.Crashes, State: best.State,
	}
	for _, c := range all {
		if c != best && c.Kind.Provides().Data {
			result.OtherGathers = append(result.OtherGathers, cmp.Or(c.Root, "."))
		}
	}
	for i := range best.Texts {
		best.Texts[i].Body = echo.Strip(best.Texts[i].Body)
	}
	facts := signature.Facts{Input: best.Kind, Cluster: best.Cluster, Estimated: best.Estimated, Unhealthy: best.Unhealthy, Texts: best.Texts}
	return s.conclude(result, best.evaluation.Judge(facts))
}

func (s *Scanner) conclude(r *finding.Result, v *signature.Verdict) *finding.Result {
	r.Cluster, r.Findings, r.Unexplained, r.SideEffects = v.Cluster, v.Findings, v.Unexplained, v.SideEffects
	r.Skipped = append(append([]finding.Skip{}, r.Skipped...), v.Skipped...)
	if s.Risks != nil {
		r.UpdateRisks = s.Risks.For(r.Cluster)
	}
	r.Explanation = v.Explain(s.Explain)
	redact.Result(r)
	return r
}
