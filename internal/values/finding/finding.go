// Package finding holds the result of a scan: the signatures that matched, and the
// snapshot of the cluster. It draws no conclusion, which is for package diagnosis.
//
// A result is stored, and its parts appear in `dejabug scan --json`, so their JSON
// names never change.
package finding

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A Result is everything learnt from one source.
type Result struct {
	Input Input `json:"input"`
	// Snapshot is the model of the cluster. It is never nil, but may be empty.
	Snapshot *cluster.Snapshot `json:"snapshot"`
	// Findings are in no order that means anything.
	Findings []Finding `json:"findings"`
	// Remarks are on the unhealthy conditions that the catalogue knows something of.
	Remarks     []Remark     `json:"remarks,omitempty"`
	UpdateRisks []UpdateRisk `json:"updateRisks,omitempty"`
	Coverage
	// Explanation shows how one signature's checks came out, if that was asked for.
	Explanation string `json:"-"`
	// Edition is that of the catalogue with which the source was read.
	Edition Edition `json:"catalogue,omitzero"`
	// Again is set once another catalogue has judged it, from its snapshot.
	Again *Again `json:"-"`
}

// An Edition identifies a catalogue of signatures as it was at one time.
type Edition struct {
	Digest string `json:"digest"`
	// Signatures has a digest of each, so that a later catalogue knows which are new.
	Signatures []string `json:"signatures"`
}

// CameWithCatalogue reports whether a signature's finding is owed to a change of the
// catalogue, and so is no news.
func (r *Result) CameWithCatalogue(id string) bool {
	return r.Again != nil && slices.Contains(r.Again.Added, id)
}

// Again is what came of judging a snapshot in place of its source.
type Again struct {
	// Added are the ids of the findings that the scan did not make.
	Added []string
	// Unsettled are those of the new or changed signatures that need more than it holds.
	Unsettled []string
}

// Coverage says which parts of a source a result is not about.
type Coverage struct {
	Skipped []Skip `json:"skipped"`
	// Partial says why reading stopped early. It is empty after a whole read.
	Partial string `json:"partial,omitempty"`
	// Gather is the folder that the result is of, in a source that has OtherGathers.
	Gather       string   `json:"gather,omitempty"`
	OtherGathers []string `json:"otherGathers,omitempty"`
	// HealthyAt is the time of a newer one among them that shows nothing wrong.
	HealthyAt time.Time `json:"healthyAt,omitzero"`
}

// A Finding is a signature that matched.
type Finding struct {
	ID         string     `json:"id"`
	Kind       Kind       `json:"kind"`
	Title      string     `json:"title"`
	Confidence Confidence `json:"confidence"`
	// Summary says in a sentence or two what is wrong in this cluster.
	Summary   string `json:"summary,omitempty"`
	Component string `json:"component,omitempty"`
	// Symptom is set if the signature says what is wrong, but not why.
	Symptom bool `json:"symptom,omitempty"`
	// Objects are some of those in which it was found. Pasted text gives none.
	Objects []cluster.Ref `json:"objects,omitempty"`
	// AccountsFor lists the operators' unhealthy conditions that it explains.
	AccountsFor []ConditionRef `json:"accountsFor,omitempty"`
	// Advisory findings never lead a report, or cause one.
	Advisory bool `json:"advisory,omitempty"`
	// ExplainedBy lists the findings of which this one is a symptom.
	ExplainedBy []string `json:"explainedBy"`
	// OutrankedBy lists the findings that come before this one without explaining it.
	OutrankedBy []string `json:"outrankedBy,omitempty"`
	// Bugs are URLs, with the one for the cluster's release branch first.
	Bugs []string `json:"bugs"`
	// FixedIn is the first fixed version on that branch, where it is known.
	FixedIn string `json:"fixedIn,omitempty"`
	// Regression is set when the cluster should already have the fix.
	Regression bool       `json:"regression,omitempty"`
	Blocks     Blocks     `json:"blocks"`
	Workaround Workaround `json:"workaround"`
	Evidence   []Evidence `json:"evidence"`
	// Since is when the trouble began, where the evidence says.
	Since time.Time `json:"since,omitzero"`
}

// A Kind says where a problem comes from.
type Kind string

// The kinds of problem.
const (
	Bug    Kind = "bug"    // one product defect
	Class  Kind = "class"  // a failure with several possible causes
	Config Kind = "config" // the user's environment
)

// A Confidence says how far a finding can be trusted.
type Confidence string

// The levels of confidence.
const (
	Confirmed Confidence = "confirmed" // cluster data satisfies the signature
	Possible  Confidence = "possible"  // it rests on pasted text or partial data
)

// Blocks says whether a problem stops updates.
type Blocks string

// The effects on updates.
const (
	BlocksYes     Blocks = "yes"
	BlocksMinor   Blocks = "minor"
	BlocksDepends Blocks = "depends"
	BlocksNo      Blocks = "no"
)

// A Workaround is a way out of a problem. In Steps and Verify, lines indented by
// two or more spaces are commands, and the rest is prose.
type Workaround struct {
	Risk   Risk   `json:"risk"`
	Steps  string `json:"steps"`
	Verify string `json:"verify,omitempty"`
	// Suggested is set when no source states the workaround.
	Suggested bool `json:"suggested,omitempty"`
}

// A Risk is the worst that a workaround can do.
type Risk string

// The risks of a workaround.
const (
	Safe       Risk = "safe"
	Disruptive Risk = "disruptive"
	DataLoss   Risk = "data-loss"
)

// Evidence is an excerpt, and where to find it.
type Evidence struct {
	// File is relative to the gather's root, and Line counts from 1.
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Before and After are a few neighbouring lines.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
}

// A Skip is a file that should have been read and could not be.
type Skip struct {
	File string `json:"file"`
	Why  string `json:"why"`
	// Signature is set when the file is that of a signature which gave no verdict.
	Signature string `json:"signature,omitempty"`
}

// An UpdateRisk is one that OpenShift has declared for the cluster's update.
type UpdateRisk struct {
	Name    string `json:"name"`
	URL     string `json:"url,omitempty"`
	Message string `json:"message,omitempty"`
	FixedIn string `json:"fixedIn,omitempty"`
	// Always is false when the risk depends on a query that only a live cluster
	// can answer, and the cluster has not said that it applies.
	Always bool `json:"always"`
}
