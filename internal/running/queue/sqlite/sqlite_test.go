package sqlite

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
	database "github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/testkit/queuetest"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func openAt(tb testing.TB, path string, options ...Option) *Queue {
	tb.Helper()
	db, err := database.Open(path)
	check(tb, err)
	tb.Cleanup(func() { check(tb, db.Close()) })
	q, err := New(db.SQL(), zap.NewNop(), options...)
	check(tb, err)
	return q
}

func open(tb testing.TB, options ...Option) *Queue {
	tb.Helper()
	return openAt(tb, filepath.Join(tb.TempDir(), "d.db"), options...)
}

func execute(t *testing.T, q *Queue, statement string, args ...any) {
	t.Helper()
	_, err := q.db.Exec(statement, args...)
	check(t, err)
}

func depth(tb testing.TB, q *Queue) queue.Depth {
	tb.Helper()
	d, err := q.Depth(tb.Context())
	check(tb, err)
	return d
}

// work runs looks until stop is called, or the test ends.
func work(tb testing.TB, q *Queue, workers int, h queue.Handler) (stop func()) {
	ctx, cancel := context.WithCancel(tb.Context())
	done := make(chan error)
	go func() { done <- q.Work(ctx, queue.Look, workers, h) }()
	stop = sync.OnceFunc(func() {
		cancel()
		check(tb, <-done)
	})
	tb.Cleanup(stop)
	return stop
}

func collect(t *testing.T, q *Queue) <-chan queue.Job {
	jobs := make(chan queue.Job, 10)
	work(t, q, 1, func(_ context.Context, job queue.Job) error {
		jobs <- job
		return nil
	})
	return jobs
}

func TestQueue(t *testing.T) {
	t.Parallel()
	queuetest.Run(t, func(t *testing.T) queuetest.Backend {
		q := open(t, WithLease(queuetest.Lease))
		return queuetest.Backend{
			Sender: q,
			Work: func(ctx context.Context, kind queue.Kind, h queue.Handler) {
				if err := q.Work(ctx, kind, 2, h); err != nil {
					t.Error(err)
				}
			},
			Pending: func() int { d := depth(t, q); return d.Waiting + d.Started },
			Hurry: func() {
				execute(t, q, `update goqite set timeout = created where unixepoch(timeout) > unixepoch() + 60`)
				q.lanes[queue.Look].wake()
			},
			Dead: func() (jobs []queue.Job) {
				letters, err := q.Dead(t.Context())
				check(t, err)
				for _, letter := range letters {
					jobs = append(jobs, letter.Job)
				}
				return jobs
			},
		}
	})
}

func TestDeadLettersSayWhyAndCanBeRetried(t *testing.T) {
	q := open(t)
	for n, attempts := range []int{queue.MaxAttempts - 1, queue.MaxAttempts} {
		check(t, q.Send(t.Context(), queuetest.Look(n), 0))
		execute(t, q, `update goqite set received = ? where received = 0`, attempts)
	}
	stop := work(t, q, 1, func(context.Context, queue.Job) error { return errors.New("the tracker is down") })
	queuetest.Eventually(t, "both jobs are dead", func() bool { return depth(t, q) == queue.Depth{Dead: 2} })
	stop()
	letters, err := q.Dead(t.Context())
	check(t, err)
	for n, why := range []string{"the tracker is down", errKilled.Error()} {
		if got := letters[n]; got.Job != queuetest.Look(n) || got.Error != why || time.Since(got.At) > time.Hour {
			t.Errorf("dead letter %d is %+v, want error %q", n, got, why)
		}
	}

	if n, err := q.Retry(t.Context()); n != 2 || depth(t, q) != (queue.Depth{Waiting: 2}) {
		t.Fatalf("retried %d (error %v), leaving %+v", n, err, depth(t, q))
	}
	if got := queuetest.Next(t, collect(t, q)); got != queuetest.Look(0) {
		t.Errorf("got %+v", got)
	}
}

func TestFullDiskRefusesASendAndLosesNothing(t *testing.T) {
	q := open(t)
	execute(t, q, `pragma max_page_count = 12`)
	var err error
	accepted := -1
	for ; err == nil && accepted < 10_000; accepted++ {
		err = q.Send(t.Context(), queuetest.Look(accepted), 0)
	}
	if err == nil || !strings.Contains(err.Error(), "full") {
		t.Fatalf("got %v, want an error about a full disk", err)
	}
	execute(t, q, `pragma max_page_count = 1000`)
	check(t, q.Send(t.Context(), queuetest.Look(0), 0))
	if got := depth(t, q).Waiting; got != accepted+1 {
		t.Errorf("%d jobs were accepted, and %d are stored", accepted+1, got)
	}
}

func TestShutdownFinishesShortJobsAndReturnsLongOnes(t *testing.T) {
	t.Parallel()
	q := open(t, WithLease(time.Hour))
	short, long := queuetest.Look(0), queuetest.Look(1)
	for n := range 3 {
		check(t, q.Send(t.Context(), queuetest.Look(n), 0))
	}
	ctx, shutDown := context.WithCancel(t.Context())
	check(t, q.Work(ctx, queue.Look, 2, func(jobCtx context.Context, job queue.Job) error {
		switch job {
		case short:
			<-ctx.Done()
			time.Sleep(10 * time.Millisecond)
		case long:
			shutDown()
			<-jobCtx.Done()
		default:
			t.Error("a third job ran on two workers, or after the shutdown")
		}
		return jobCtx.Err()
	}))
	if got := depth(t, q); got != (queue.Depth{Waiting: 2}) {
		t.Errorf("left %+v, want the long job and the third, with no attempt counted", got)
	}
	if got := queuetest.Next(t, collect(t, q)); got != long {
		t.Errorf("after a restart got %+v, want the long job", got)
	}
}

func TestJobOfAKilledProcessComesBack(t *testing.T) {
	t.Parallel()
	const variable = "DEJABUG_TEST_WORKER"
	if path := os.Getenv(variable); path != "" {
		work(t, openAt(t, path, WithLease(time.Second)), 1, func(ctx context.Context, _ queue.Job) error {
			fmt.Println("working")
			<-ctx.Done()
			return nil
		})
		_, _ = io.Copy(io.Discard, os.Stdin) // Until killed, or orphaned.
		return
	}
	path := filepath.Join(t.TempDir(), "d.db")
	q := openAt(t, path)
	check(t, q.Send(t.Context(), queuetest.Look(1), 0))
	worker := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	worker.Env = append(os.Environ(), variable+"="+path)
	_, inErr := worker.StdinPipe()
	out, outErr := worker.StdoutPipe()
	check(t, errors.Join(inErr, outErr, worker.Start()))
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "working\n" {
		t.Fatalf("the worker said %q", line)
	}
	check(t, worker.Process.Kill())
	_ = worker.Wait() // It reports the signal.

	var left float64
	check(t, q.db.QueryRow(`select unixepoch(timeout, 'subsec') - unixepoch('subsec') from goqite`).Scan(&left))
	if left > 1 {
		t.Errorf("the job is hidden for %.1f s more, with a lease of 1 s", left)
	}
	if got := queuetest.Next(t, collect(t, q)); got != queuetest.Look(1) {
		t.Errorf("got %+v", got)
	}
}
