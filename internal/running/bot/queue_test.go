package bot_test

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/running/queue"
)

// A testQueue holds jobs until the story's clock reaches them.
type testQueue struct {
	now func() time.Time

	mu   sync.Mutex
	jobs []timedJob
}

type timedJob struct {
	queue.Job
	due time.Time
}

func (q *testQueue) Send(_ context.Context, job queue.Job, delay time.Duration) error {
	q.add(job, delay)
	return nil
}

// add merges a job with an equal one that is ready, which only saves time.
func (q *testQueue) add(job queue.Job, delay time.Duration) {
	now := q.now()
	q.mu.Lock()
	defer q.mu.Unlock()
	if delay > 0 || !slices.ContainsFunc(q.jobs, func(j timedJob) bool { return j.Job == job && !j.due.After(now) }) {
		q.jobs = append(q.jobs, timedJob{job, now.Add(delay)})
	}
}

func (q *testQueue) next() (queue.Job, bool) {
	now := q.now()
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.IndexFunc(q.jobs, func(j timedJob) bool { return !j.due.After(now) })
	if i < 0 {
		return queue.Job{}, false
	}
	job := q.jobs[i].Job
	q.jobs = slices.Delete(q.jobs, i, i+1)
	return job, true
}

// drain empties the queue, as if its jobs were lost, and returns them.
func (q *testQueue) drain() []timedJob {
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs := q.jobs
	q.jobs = nil
	return jobs
}
