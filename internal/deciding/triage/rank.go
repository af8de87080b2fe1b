package triage

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// rank puts the most telling reading first, and drops the text that adds
// nothing to the readings before it.
func (a *assessment) rank() {
	slices.SortStableFunc(a.readings, func(x, y reading) int {
		return cmp.Or(slices.Compare(y.weight(), x.weight()), x.comparePastes(y))
	})
	seen := map[string]bool{}
	a.readings = slices.DeleteFunc(a.readings, func(r reading) bool {
		result := r.report.Result
		if result == nil {
			return false
		}
		news := slices.ContainsFunc(causes(result), func(f finding.Finding) bool { return !seen[f.ID] })
		for _, f := range result.Findings {
			seen[f.ID] = true
		}
		return result.Input == finding.Text && !news
	})
}

// weight lists a reading's merits, the greatest first.
func (r reading) weight() []int {
	result := r.report.Result
	if result == nil {
		return nil
	}
	found := causes(result)
	merits := []bool{
		r.report.Reporter,
		len(found)+len(result.Unexplained) > 0,
		result.Input == finding.MustGather,
		result.Input != finding.Text,
		result.Input != finding.MustGather && slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Kind == finding.Bug }),
	}
	weight := make([]int, len(merits))
	for i, has := range merits {
		if has {
			weight[i] = 1
		}
	}
	return weight
}

// comparePastes puts the older of two equal pastes first. A newer gather shows
// the cluster as it is now, but a newer comment is usually just discussion.
func (r reading) comparePastes(other reading) int {
	if r.Kind != Paste || other.Kind != Paste {
		return cmp.Compare(other.Kind, r.Kind)
	}
	return r.Added.Compare(other.Added)
}
