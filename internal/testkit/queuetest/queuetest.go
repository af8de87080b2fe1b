// Package queuetest is the one suite that every queue passes, so that the bot
// behaves the same on all of them.
package queuetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// Lease is the lease that the suite expects a Backend to have.
const Lease = 3 * time.Second

// patience is how long to wait for what must happen, on a busy machine.
const patience = time.Minute

// A Backend is an empty queue, with the means to drive it.
type Backend struct {
	queue.Sender
	// Work runs at least two jobs at a time, until ctx ends.
	Work func(ctx context.Context, kind queue.Kind, h queue.Handler)
	// Pending counts the looks that are neither done nor dead.
	Pending func() int
	// Hurry ends the pause of a look that has failed, if there is one.
	Hurry func()
	// Dead returns the looks that were given up on.
	Dead func() []queue.Job
}

// Run tests a backend.
func Run(t *testing.T, open func(*testing.T) Backend) {
	for name, test := range map[string]func(*testing.T, Backend){
		"each job reaches its kind's workers": kindsAreSeparate,
		"equal jobs are all delivered":        nothingIsMerged,
		"a delay is kept":                     delayIsKept,
		"a failed job comes back":             failuresComeBack,
		"a long job is delivered once":        longJobKeepsItsLease,
		"a hopeless job is a dead letter":     hopelessJobDies,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

// Look returns a job for the bug with the given number.
func Look(n int) queue.Job {
	return queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: "ocp", ID: fmt.Sprint(n)}, Trigger: "poll"}
}

// Eventually waits until done reports true.
func Eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > 2*patience {
			tb.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Next waits for a value.
func Next[T any](tb testing.TB, c <-chan T) (value T) {
	tb.Helper()
	select {
	case value = <-c:
	case <-time.After(patience):
		tb.Fatal("gave up waiting for a delivery")
	}
	return value
}

func (b Backend) send(t *testing.T, job queue.Job, delay time.Duration) {
	t.Helper()
	if err := b.Send(t.Context(), job, delay); err != nil {
		t.Fatal(err)
	}
}

// start works until the test ends, and reports each job as it begins.
func (b Backend) start(t *testing.T, kind queue.Kind, h queue.Handler) <-chan queue.Job {
	begun := make(chan queue.Job, 2*queue.MaxAttempts)
	var working sync.WaitGroup
	working.Go(func() {
		b.Work(t.Context(), kind, func(ctx context.Context, job queue.Job) error {
			begun <- job
			return h(ctx, job)
		})
	})
	t.Cleanup(working.Wait)
	return begun
}

func (b Backend) drain(t *testing.T) {
	t.Helper()
	Eventually(t, "the queue is empty", func() bool { return b.Pending() == 0 })
}

func succeed(context.Context, queue.Job) error { return nil }

func kindsAreSeparate(t *testing.T, b Backend) {
	scan := queue.Job{Kind: queue.Scan, Bug: Look(1).Bug, Trigger: "webhook é", Actor: "ann", Source: "https://files.example/a?b=<c>&d=\"\x01"}
	b.send(t, scan, 0)
	b.send(t, Look(2), 0)
	for _, want := range []queue.Job{Look(2), scan} {
		if got := Next(t, b.start(t, want.Kind, succeed)); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if b.Send(t.Context(), queue.Job{Kind: "nap"}, 0) == nil {
		t.Error("a job of an unknown kind was accepted")
	}
}

func nothingIsMerged(t *testing.T, b Backend) {
	for range 20 {
		b.send(t, Look(1), 0)
	}
	begun := b.start(t, queue.Look, succeed)
	b.drain(t)
	if len(begun) != 20 {
		t.Errorf("20 jobs led to %d deliveries", len(begun))
	}
}

func delayIsKept(t *testing.T, b Backend) {
	const delay = 1500 * time.Millisecond
	begun := b.start(t, queue.Look, succeed)
	b.send(t, Look(1), 24*time.Hour)
	b.send(t, Look(2), -time.Second)
	if got := Next(t, begun); got != Look(2) {
		t.Errorf("got %+v first", got)
	}
	sent := time.Now()
	b.send(t, Look(3), delay)
	if got, waited := Next(t, begun), time.Since(sent); got != Look(3) || waited < delay-time.Millisecond {
		t.Errorf("got %+v after %s", got, waited)
	}
}

type rateLimit time.Duration

func (r rateLimit) Error() string             { return "too many requests" }
func (r rateLimit) RetryAfter() time.Duration { return time.Duration(r) }

func failuresComeBack(t *testing.T, b Backend) {
	const asked = Lease + time.Second
	cases := map[queue.Job]struct {
		fail  func() error
		pause time.Duration
	}{
		Look(1): {func() error { return errors.New("down") }, time.Second},
		Look(2): {func() error { panic("bad bug") }, time.Second},
		Look(3): {func() error { return fmt.Errorf("comment: %w", rateLimit(asked)) }, asked},
	}
	var failedAt sync.Map
	begun := b.start(t, queue.Look, func(_ context.Context, job queue.Job) error {
		at, again := failedAt.LoadOrStore(job, time.Now())
		if !again {
			return cases[job].fail()
		}
		if paused := time.Since(at.(time.Time)); paused < cases[job].pause-time.Millisecond {
			t.Errorf("%s came back after %s, want at least %s", job.Bug, paused, cases[job].pause)
		}
		return nil
	})
	for job := range cases {
		b.send(t, job, 0)
	}
	b.drain(t)
	if len(begun) != 2*len(cases) {
		t.Errorf("got %d deliveries, want two of each job", len(begun))
	}
}

func longJobKeepsItsLease(t *testing.T, b Backend) {
	begun := b.start(t, queue.Look, func(context.Context, queue.Job) error {
		time.Sleep(Lease * 3 / 2)
		return nil
	})
	b.send(t, Look(1), 0)
	b.drain(t)
	if len(begun) != 1 {
		t.Errorf("got %d deliveries, want 1", len(begun))
	}
}

func hopelessJobDies(t *testing.T, b Backend) {
	var attempts atomic.Int32
	b.start(t, queue.Look, func(context.Context, queue.Job) error {
		attempts.Add(1)
		return rateLimit(time.Hour)
	})
	b.send(t, Look(1), 0)
	Eventually(t, "the job is dead", func() bool {
		b.Hurry()
		return len(b.Dead()) > 0
	})
	b.drain(t)
	if dead := b.Dead(); !slices.Equal(dead, []queue.Job{Look(1)}) || attempts.Load() != queue.MaxAttempts {
		t.Errorf("after %d attempts the dead letters are %+v", attempts.Load(), dead)
	}
}
