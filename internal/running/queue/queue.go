// Package queue carries work from the triggers to the workers. Delivery is at
// least once and in no order: a job only says which bug to attend to, and the
// lease in the store keeps two workers off one bug.
package queue

import (
	"context"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// MaxDelay is the longest that a job can be delayed. Send shortens longer delays.
const MaxDelay = 15 * time.Minute

// A Kind is a kind of job. Looks and scans have separate queues and workers, so
// that a command never waits behind a download.
type Kind string

// The kinds of job.
const (
	Look Kind = "look"
	Scan Kind = "scan"
)

// A Job asks for one look at a bug, or one scan of one of its sources.
type Job struct {
	Kind Kind    `json:"kind"`
	Bug  bug.Ref `json:"bug"`
	// Trigger is for the journal: "webhook comment_created", "poll", "sweep".
	Trigger string `json:"trigger"`
	// Actor is the ID of the user whose change caused the job, where one did.
	Actor string `json:"actor,omitempty"`
	// Source is the key of the source to scan.
	Source string `json:"source,omitempty"`
	// Group is the key of the group to tally, in a look that is at no bug.
	Group string `json:"group,omitempty"`
	Tally Tally  `json:"tally,omitempty"`
}

// A Tally is the occasion for one, on which its work depends.
type Tally string

// The occasions for a tally.
const (
	ToSpread       Tally = "spread"    // some reports may be out of date, though no member has changed
	AfterChange    Tally = "change"    // it is skipped if another has counted that change
	AfterDeparture Tally = "departure" // every report has to stop counting the bug that left
	WithinLook     Tally = "look"      // a member's own look does it, and starts no outbreak
)

// A Sender queues jobs. A job is durable once Send returns.
type Sender interface {
	Send(ctx context.Context, job Job, delay time.Duration) error
}

// A Handler does one job. After an error the job is delivered again, with
// growing pauses, for at least a day; then it is kept as a dead letter. A
// [Throttled] error sets the shortest pause.
type Handler func(ctx context.Context, job Job) error

// Throttled is the error of a service that has asked for a pause.
type Throttled interface {
	error
	RetryAfter() time.Duration
}

// Depth counts jobs of every kind.
type Depth struct {
	// Waiting jobs have not been tried yet.
	Waiting int `json:"waiting"`
	// Started jobs are running, or pausing after a failure.
	Started int `json:"started"`
	Dead    int `json:"dead"`
}
