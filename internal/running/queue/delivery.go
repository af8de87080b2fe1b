package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"time"

	"go.uber.org/zap"
)

// MaxAttempts is how often a job is delivered before it becomes a dead letter.
// With Pause between them, that many attempts take about 27 hours.
const MaxAttempts = 120

// maxPause is the longest that SQS can hide a message, less a margin.
const maxPause = 11 * time.Hour

// format is the version of an encoded job.
const format = 1

type message struct {
	Format int `json:"format"`
	Job
}

// Encode returns a job as a backend keeps it.
func Encode(job Job) ([]byte, error) {
	if job.Kind != Look && job.Kind != Scan {
		return nil, fmt.Errorf("%q is not a kind of job", job.Kind)
	}
	return json.Marshal(message{format, job})
}

// Decode undoes Encode.
func Decode(body []byte) (Job, error) {
	var m message
	if err := json.Unmarshal(body, &m); err != nil {
		return Job{}, fmt.Errorf("the message is not a job: %w", err)
	}
	if m.Format != format {
		return Job{}, fmt.Errorf("the message has format %d, and this release of dejabug reads format %d", m.Format, format)
	}
	return m.Job, nil
}

// Deliver hands an encoded job to h, and logs a failure. A panic becomes an
// error, so that one bug cannot stop work on the others.
func Deliver(ctx context.Context, h Handler, body []byte, log *zap.Logger) (err error) {
	job, err := Decode(body)
	if err != nil {
		log.Error("unreadable job", zap.Error(err))
		return err
	}
	log = log.With(zap.Any("job", job))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
			log.Error("job panicked", zap.Error(err), zap.ByteString("stack", debug.Stack()))
		}
	}()
	if err = h(ctx, job); err != nil {
		log.Warn("job failed", zap.Error(err))
	}
	return err
}

// Pause returns how long to wait after the given attempt, counted from one,
// failed with err. It doubles from a second up to MaxDelay, and varies a little
// so that jobs that failed together do not all return together.
func Pause(attempt int, err error) time.Duration {
	pause := time.Second << min(max(attempt-1, 0), 10)
	pause = min(pause+rand.N(pause/4), MaxDelay)
	if throttled, ok := errors.AsType[Throttled](err); ok {
		pause = max(pause, min(throttled.RetryAfter(), maxPause))
	}
	return pause
}

// Heartbeat calls extend several times in each lease, until stop returns. A
// backend uses it to keep a long job hidden while its process lives.
func Heartbeat(lease time.Duration, extend func()) (stop func()) {
	done := make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(lease / 4):
				extend()
			}
		}
	})
	return func() {
		close(done)
		beating.Wait()
	}
}
