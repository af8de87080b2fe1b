package report

import (
	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// JSON is what `dejabug scan --json` prints. Programs read it, so its names never
// change, and a list that is not marked omitempty is never null.
type JSON struct {
	Input     finding.Input     `json:"input"`
	Cluster   cluster.Status    `json:"cluster"`
	Diagnosis Conclusion        `json:"diagnosis"`
	Causes    []rootcause.Cause `json:"causes"`
	// Findings are ranked: causes first, then their symptoms, then advisories.
	Findings    []finding.Finding   `json:"findings"`
	Unexplained []finding.Condition `json:"unexplained"`
	SideEffects []finding.Condition `json:"sideEffects,omitempty"`
	Complaints  []finding.Condition `json:"complaints,omitempty"`
	finding.Coverage
	Crashes     []cluster.Crash      `json:"crashes,omitempty"`
	UpdateRisks []finding.UpdateRisk `json:"updateRisks,omitempty"`
	State       State                `json:"state,omitzero"`
	Explanation string               `json:"explanation,omitempty"`
}

// A Conclusion is a diagnosis in brief.
type Conclusion struct {
	Verdict   diagnosis.Verdict `json:"verdict"`
	Headline  string            `json:"headline"`
	Component string            `json:"component"`
}

// AsJSON returns a diagnosis in the form that programs read.
func AsJSON(d diagnosis.Diagnosis) JSON {
	r := d.Result
	return JSON{
		Input: r.Input, Cluster: d.Status(),
		Diagnosis: Conclusion{d.Verdict, tellInFull("", d).conclusion(), d.Lead().Component},
		Causes:    d.Causes(), Findings: d.Findings(),
		Unexplained: d.Unexplained, SideEffects: d.SideEffects, Complaints: finding.Complaints(r.Snapshot),
		Coverage: r.Coverage, Crashes: r.Snapshot.Crashes, UpdateRisks: r.UpdateRisks,
		State: stateOf(r.Snapshot), Explanation: r.Explanation,
	}
}
