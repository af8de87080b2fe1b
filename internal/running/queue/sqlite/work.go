package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"
	"maragu.dev/goqite"

	"github.com/dejabug/dejabug/internal/running/queue"
)

// pollEvery is how soon a delayed job, or one from another process, is noticed.
const pollEvery = 200 * time.Millisecond

// grace is how long running jobs have to finish once Work is told to stop.
const grace = 5 * time.Second

// errorPause keeps a broken database from flooding the log.
const errorPause = 2 * time.Second

var errKilled = errors.New("the process ended while the job ran")

// A delivery is one attempt at a job.
type delivery struct {
	*goqite.Message
	lane    lane
	attempt int
}

// Work hands jobs of one kind to h, at most workers at a time, until ctx ends.
// Jobs that outlast the grace period are then cancelled, and put back for the
// next process to start at once. It returns an error only for bad arguments.
func (q *Queue) Work(ctx context.Context, kind queue.Kind, workers int, h queue.Handler) error {
	l, ok := q.lanes[kind]
	if !ok || workers < 1 {
		return fmt.Errorf("cannot work on %q jobs with %d workers", kind, workers)
	}
	jobs, cancelJobs := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelJobs()
	var running sync.WaitGroup
	for busy := make(chan struct{}, workers); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case busy <- struct{}{}:
			if d, ok := q.await(ctx, l); ok {
				running.Go(func() {
					q.run(jobs, d, h)
					<-busy
				})
			}
		}
	}
	defer time.AfterFunc(grace, cancelJobs).Stop()
	running.Wait()
	return nil
}

// await returns the next job, or false once ctx has ended.
func (q *Queue) await(ctx context.Context, l lane) (delivery, bool) {
	for ctx.Err() == nil {
		// Cancelled halfway, this could hide a job that nobody has.
		d, err := q.receive(context.WithoutCancel(ctx), l)
		pause, sent := pollEvery, l.sent
		if err != nil {
			q.log.Error("cannot receive from the queue", zap.Error(err))
			pause, sent = errorPause, nil
		} else if d.Message != nil {
			return d, true
		}
		select {
		case <-ctx.Done():
		case <-sent:
		case <-time.After(pause):
		}
	}
	return delivery{}, false
}

func (q *Queue) receive(ctx context.Context, l lane) (delivery, error) {
	d := delivery{lane: l}
	err := q.transact(ctx, func(tx *sql.Tx) (err error) {
		if d.Message, err = l.ReceiveTx(ctx, tx); d.Message == nil {
			return err
		}
		return tx.QueryRowContext(ctx, `select received from goqite where id = ?`, d.ID).Scan(&d.attempt)
	})
	return d, err
}

// run makes one attempt and records its outcome. If that cannot be recorded,
// the job comes back when its lease ends.
func (q *Queue) run(ctx context.Context, d delivery, h queue.Handler) {
	log := q.log.With(zap.Int("attempt", d.attempt))
	steady := context.WithoutCancel(ctx)
	failure := errKilled // Only a last attempt that never ended leads past the limit.
	if d.attempt <= queue.MaxAttempts {
		stop := queue.Heartbeat(q.lease, func() {
			if err := d.lane.Extend(steady, d.ID, q.lease); err != nil {
				log.Warn("cannot extend a job's lease", zap.Error(err))
			}
		})
		failure = queue.Deliver(ctx, h, d.Body, log)
		stop()
	}

	var err error
	switch {
	case failure == nil:
		err = d.lane.Delete(steady, d.ID)
	case ctx.Err() != nil:
		err = q.putBack(steady, d)
	case d.attempt >= queue.MaxAttempts:
		log.Error("gave up on a job; it is now a dead letter", zap.ByteString("job", d.Body), zap.Error(failure))
		err = q.bury(steady, d, failure)
	default:
		err = d.lane.Extend(steady, d.ID, queue.Pause(d.attempt, failure))
	}
	if err != nil {
		log.Error("cannot record the outcome of a job; it will run again", zap.Error(err))
	}
}

// putBack undoes a delivery, since a shutdown is not the job's fault.
func (q *Queue) putBack(ctx context.Context, d delivery) error {
	_, err := q.db.ExecContext(ctx, `update goqite set timeout = created, received = received - 1 where id = ?`, d.ID)
	return err
}
