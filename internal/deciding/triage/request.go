package triage

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// A Request asks something of another bug. Only a bug's own look writes to it, under
// its lease and in its journal, so a request is stored for that look to find. It is
// never marked as served: the bug's history shows whether it still applies.
type Request struct {
	Kind RequestKind `json:"kind"`
	// To is the ID of the bug that it is for.
	To string `json:"to"`
	// From is the key of the bug that it came from.
	From  string    `json:"from,omitempty"`
	By    bug.User  `json:"by,omitzero"`
	At    time.Time `json:"at,omitzero"`
	Group string    `json:"group,omitempty"`
}

// A RequestKind is what a request asks for.
type RequestKind string

// The kinds of request.
const (
	BeDuplicate RequestKind = "duplicate" // close as a duplicate of From, since By said so
	TakeBlocker RequestKind = "blocker"   // take over the UpgradeBlocker of From, a duplicate
	Lead        RequestKind = "lead"      // be the original of Group
	PostDigest  RequestKind = "digest"    // post the digest of the week of At, or bring it up to date
	MendDigest  RequestKind = "mend"      // take out of the digest what From has taken back
)

// request adds one to the plan, if the current feature may write.
func (d *decision) request(r Request) {
	if r.From, r.At = d.bug.Key, r.At.UTC(); d.mayWrite(d.feature) {
		d.plan.Requests = append(d.plan.Requests, r)
	}
}

// requests returns those of a kind that other bugs have made of this one.
func (d *decision) requests(kind RequestKind) []Request {
	if d.facts.Requests == nil {
		d.plan.Needs.Requests = true
		return nil
	}
	return slices.DeleteFunc(slices.Clone(*d.facts.Requests), func(r Request) bool { return r.Kind != kind })
}
