package triage

import (
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// A suspicion is the case for UpgradeBlocker.
type suspicion struct {
	// why is a clause. It is empty when there is no case.
	why string
	// signature is set when a known product bug earns the keyword outright.
	signature string
}

// suspicionIn weighs one source's result, which may be nil.
func suspicionIn(result *finding.Result) suspicion {
	if result == nil {
		return suspicion{}
	}
	cluster := result.Cluster
	if result.Input == finding.Text || cluster.UpdatingFrom == "" || cluster.Installing {
		return suspicion{}
	}
	update := fmt.Sprintf("the update from %s to %s", cluster.UpdatingFrom, cluster.Version)

	var ownFault []string
	for _, f := range result.Findings {
		if f.Kind == finding.Config {
			ownFault = append(ownFault, f.ID)
		}
	}
	for _, f := range result.Findings {
		caused := slices.ContainsFunc(f.ExplainedBy, func(id string) bool { return slices.Contains(ownFault, id) })
		if f.Kind == finding.Bug && f.Confidence == finding.Confirmed && f.Blocks == finding.BlocksYes && !f.Advisory && !caused {
			return suspicion{update + " has met a known product bug that blocks updates", f.ID}
		}
	}
	if !cluster.Stalled {
		return suspicion{}
	}
	for _, f := range causes(result) {
		switch {
		case f.Blocks != finding.BlocksYes && f.Blocks != finding.BlocksDepends:
		case f.Kind == finding.Config:
			return suspicion{}
		default:
			return suspicion{why: update + " is stalled by a failure that may be the product's"}
		}
	}
	return suspicion{why: update + " is stalled, and nothing known explains it"}
}
