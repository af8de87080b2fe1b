// Package sqlite is the queue of a deployment on one machine. It keeps jobs
// with goqite, which works as SQS does: a job that is received stays in the
// queue, hidden for a time, and so comes back if its worker is killed.
package sqlite

import (
	"context"
	"database/sql"
	_ "embed"
	"fmt"
	"math"
	"time"

	"go.uber.org/zap"
	"maragu.dev/goqite"

	"github.com/dejabug/dejabug/internal/running/queue"
)

//go:embed schema.sql
var schema string

// A Queue holds jobs of every kind. Several processes can share one.
type Queue struct {
	db    *sql.DB
	log   *zap.Logger
	lease time.Duration
	lanes map[queue.Kind]lane
}

// A lane is the queue of one kind of job.
type lane struct {
	*goqite.Queue
	// sent spares this process's workers the wait for their next poll.
	sent chan struct{}
}

func (l lane) wake() {
	select {
	case l.sent <- struct{}{}:
	default:
	}
}

// An Option changes a default.
type Option func(*Queue)

// WithLease sets how soon the jobs of a killed process are delivered again. The
// default is a minute. A job that runs for longer keeps its lease.
func WithLease(d time.Duration) Option { return func(q *Queue) { q.lease = d } }

// New returns the queue in db, creating its tables if need be.
func New(db *sql.DB, log *zap.Logger, options ...Option) (*Queue, error) {
	q := &Queue{db: db, log: log, lease: time.Minute, lanes: map[queue.Kind]lane{}}
	for _, option := range options {
		option(q)
	}
	if q.lease < time.Millisecond {
		return nil, fmt.Errorf("a lease of %s is too short for the queue; a minute suits most servers", q.lease)
	}
	if _, err := db.Exec(schema); err != nil {
		return nil, fmt.Errorf("create the queue's tables: %w", err)
	}
	for _, kind := range []queue.Kind{queue.Look, queue.Scan} {
		// Past MaxReceive, goqite would hide a job for good, with no dead letter.
		jobs := goqite.New(goqite.NewOpts{DB: db, Name: string(kind), Timeout: q.lease, MaxReceive: math.MaxInt32})
		q.lanes[kind] = lane{jobs, make(chan struct{}, 1)}
	}
	return q, nil
}

// Send implements queue.Sender.
func (q *Queue) Send(ctx context.Context, job queue.Job, delay time.Duration) error {
	body, err := queue.Encode(job)
	if err != nil {
		return err
	}
	l := q.lanes[job.Kind]
	if err := l.Send(ctx, goqite.Message{Body: body, Delay: min(max(delay, 0), queue.MaxDelay)}); err != nil {
		return fmt.Errorf("queue a %s of %s: %w", job.Kind, job.Bug, err)
	}
	l.wake()
	return nil
}

// Depth returns how much work there is.
func (q *Queue) Depth(ctx context.Context) (queue.Depth, error) {
	var d queue.Depth
	err := q.db.QueryRowContext(ctx, `
		select count(*) filter (where received = 0), count(*) filter (where received > 0), (select count(*) from dead_letters)
		from goqite`).Scan(&d.Waiting, &d.Started, &d.Dead)
	if err != nil {
		return d, fmt.Errorf("count the queue's jobs: %w", err)
	}
	return d, nil
}

func (q *Queue) transact(ctx context.Context, do func(*sql.Tx) error) error {
	tx, err := q.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // The error that matters is that of do or Commit.
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}
