package triage

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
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
		d, ok := r.diagnosis()
		if !ok {
			return false
		}
		news := slices.ContainsFunc(d.Problems, func(p diagnosis.Problem) bool { return !seen[p.Subject()] })
		for _, p := range d.Problems {
			seen[p.Subject()] = true
		}
		for _, f := range d.Findings() {
			seen[f.ID] = true
		}
		return !d.Result.Input.Provides().Data && !news
	})
}

// weight lists the merits of a reading's source, the greatest first.
func (r reading) weight() []int {
	d, ok := r.diagnosis()
	if !ok {
		return nil
	}
	provides := d.Result.Input.Provides()
	namesBug := func(p diagnosis.Problem) bool { return p.Finding != nil && p.Finding.Kind == finding.Bug }
	merits := []bool{
		r.report.Reporter,
		d.Troubled(),
		provides.WholeCluster,
		provides.Data,
		!provides.WholeCluster && slices.ContainsFunc(d.Problems, namesBug),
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
