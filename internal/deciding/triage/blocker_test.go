package triage

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Release 6aa0d44 took anyone's evidence, and did not record whose it was.
func TestBlockerInARecordThatNamesNoSource(t *testing.T) {
	blocking := Scan{Result: &finding.Result{
		Input:    finding.MustGather,
		Snapshot: &cluster.Snapshot{Status: cluster.Status{Version: "4.3.5", UpdatingFrom: "4.3.1"}},
		Findings: []finding.Finding{{ID: "a", Kind: finding.Bug, Confidence: finding.Confirmed, Blocks: finding.BlocksYes}},
	}}
	expired := Scan{Failure: &finding.Failure{Cause: finding.DeadLink}}
	const link = "See https://files.example/must-gather.tar.gz"
	for name, c := range map[string]struct {
		posts      []post
		scan       Scan
		permission Permission
		goes       bool
	}{
		"the reporter's":     {[]post{{by: reporter, text: link}}, blocking, Denied, false},
		"the team's":         {[]post{{by: helper, text: link}}, blocking, Allowed, false},
		"an unchecked one's": {[]post{{by: helper, text: link}}, blocking, Unknown, false},
		"expired":            {[]post{{by: reporter, text: link}}, expired, Denied, false},
		"a passer-by's":      {[]post{{by: helper, text: link}}, blocking, Denied, true},
		"restricted":         {[]post{{by: reporter, text: link, audience: "staff"}}, blocking, Denied, true},
		"deleted":            {nil, blocking, Denied, true},
	} {
		d := decisionOn(bug.Plain, c.posts...)
		f, p := d.facts, d.project
		p.UpgradeBlocker.Write, p.Report.Related = true, false
		f.Bug.Keywords = []string{"UpgradeBlocker"}
		f.Bug.History = []bug.Change{{At: filed, By: self, Field: bug.Keyword, To: "UpgradeBlocker"}}
		check.NoError(t, json.Unmarshal([]byte(`{"blocker": {"addedFor": "a"}}`), &f.Record))
		f.Permissions, f.SweepFacts, f.Scans = map[string]Permission{helper.ID: c.permission}, &SweepFacts{}, map[string]Scan{}
		f.Requests = new([]Request)
		f.Shared = new(true)
		for _, src := range d.sources() {
			f.Scans[src.Key] = Scan{Result: &finding.Result{Input: finding.Text, Snapshot: &cluster.Snapshot{}}}
			if src.Kind == Archive {
				f.Scans[src.Key], f.Record.Outcome.Sources = c.scan, []string{src.Key}
			}
		}

		plan := Decide(f, p, filed)
		check.Equal(t, name+": ready", plan.Needs.None(), true)
		goes := slices.ContainsFunc(plan.Actions, func(a Action) bool { return a.String() == "remove UpgradeBlocker" })
		check.Equal(t, name+": the keyword goes", goes, c.goes)
	}
}
