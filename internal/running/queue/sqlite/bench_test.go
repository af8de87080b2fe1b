package sqlite

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/testkit/queuetest"
)

// BenchmarkSendUnderLoad sends 200 jobs a second for five seconds, while
// workers take them and two goroutines compute, as a scan's do. A latency counts
// from when the send was due, so that a stall cannot hide the sends behind it.
func BenchmarkSendUnderLoad(b *testing.B) {
	q := open(b)
	work(b, q, 4, func(context.Context, queue.Job) error { return nil })
	for range 2 {
		go func() {
			for block := make([]byte, 1<<16); b.Context().Err() == nil; {
				sha256.Sum256(block)
			}
		}()
	}
	var all []time.Duration
	for b.Loop() {
		latencies := make([]time.Duration, 1000)
		var sends errgroup.Group
		start := time.Now()
		for n := range latencies {
			due := start.Add(time.Duration(n) * time.Second / 200)
			time.Sleep(time.Until(due))
			sends.Go(func() error {
				defer func() { latencies[n] = time.Since(due) }()
				return q.Send(b.Context(), queuetest.Look(n), 0)
			})
		}
		check(b, sends.Wait())
		all = append(all, latencies...)
	}
	slices.Sort(all)
	b.ReportMetric(all[len(all)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(all[len(all)*99/100].Seconds()*1000, "p99-ms")
}

// BenchmarkBurst sends and works off the given number of jobs. With one, it is
// the time from a send to the start of its job.
func BenchmarkBurst(b *testing.B) {
	for name, jobs := range map[string]int{"1": 1, "1000": 1000} {
		b.Run(name, func(b *testing.B) {
			q := open(b)
			var pending sync.WaitGroup
			work(b, q, 4, func(context.Context, queue.Job) error {
				pending.Done()
				return nil
			})
			for b.Loop() {
				pending.Add(jobs)
				for n := range jobs {
					check(b, q.Send(b.Context(), queuetest.Look(n), 0))
				}
				pending.Wait()
			}
		})
	}
}
