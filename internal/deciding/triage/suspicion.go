package triage

import (
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A suspicion is the case for UpgradeBlocker.
type suspicion struct {
	// why is a clause. It is empty when there is no case.
	why string
	// signature is set when a known product bug earns the keyword outright.
	signature string
	// late is set if that signature came after the scan. The keyword would notify people of no new data.
	late bool
}

// suspicionIn weighs one source's diagnosis, which is zero if it could not be read.
func suspicionIn(d diagnosis.Diagnosis) suspicion {
	if d.Result == nil || !d.Result.Input.Provides().Data || !d.Troubled() {
		return suspicion{}
	}
	status := d.Status()
	if status.UpdatingFrom == "" || status.Installing {
		return suspicion{}
	}
	update := fmt.Sprintf("the update from %s to %s", status.UpdatingFrom, status.Version)
	for _, p := range d.Problems {
		if id := blockingBug(p); id != "" {
			return suspicion{update + " has met a known product bug that blocks updates", id, d.Result.CameWithCatalogue(id)}
		}
	}
	if !status.Stalled {
		return suspicion{}
	}
	for _, p := range d.Problems {
		f := p.Finding
		if f == nil && len(p.Effects) > 0 {
			f = &p.Effects[0] // the deepest symptom still says whose fault such trouble is
		}
		switch {
		case f != nil && f.Blocks != finding.BlocksYes && f.Blocks != finding.BlocksDepends:
		case f != nil && f.Kind == finding.Config:
			return suspicion{}
		case f != nil || p.Verdict() == diagnosis.Traced:
			return suspicion{why: update + " is stalled by a failure that may be the product's"}
		}
	}
	return suspicion{why: update + " is stalled, and nothing known explains it"}
}

// blockingBug returns the signature of a confirmed product bug in a problem that
// blocks updates, unless it follows from the user's own configuration.
func blockingBug(p diagnosis.Problem) string {
	found := p.Effects
	if p.Finding != nil {
		if p.Finding.Kind == finding.Config {
			return ""
		}
		found = slices.Concat([]finding.Finding{*p.Finding}, found)
	}
	for _, f := range found {
		if f.Kind == finding.Bug && f.Confidence == finding.Confirmed && f.Blocks == finding.BlocksYes {
			return f.ID
		}
	}
	return ""
}
