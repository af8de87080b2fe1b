package bot_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A shelf is a tracker that makes up its bugs as they are asked for, and takes no writes.
type shelf struct {
	tracker.Tracker
	size  int
	bug   func(number int) *bug.Bug
	reads int
}

func (s *story) shelve(size int, makeUp func(number int) *bug.Bug) *shelf {
	shelf := &shelf{Tracker: s.bot.Trackers[s.project.Name], size: size, bug: makeUp}
	s.bot.Trackers[s.project.Name], s.bot.Log = shelf, zap.NewNop()
	return shelf
}

func (s *shelf) Bug(_ context.Context, name string) (*bug.Bug, error) {
	s.reads++
	number, err := strconv.Atoi(name)
	return s.bug(number), err
}

func (s *shelf) Search(_ context.Context, q tracker.Query, cursor string) (page tracker.Page, err error) {
	if q.State == tracker.OnlyClosed {
		return page, nil
	}
	from, err := strconv.Atoi(cmp.Or(cursor, "0"))
	to := min(from+100, s.size)
	for number := from; number < to; number++ {
		page.Bugs = append(page.Bugs, s.bug(number).Summary)
	}
	if to < s.size {
		page.Next = strconv.Itoa(to)
	}
	return page, err
}

// madeUpBug is up to five years old, and had its one comment at some time since.
func madeUpBug(number int) *bug.Bug {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	age := day + time.Duration(random.Int64N(int64(5*365*day)))
	active := epoch.Add(-time.Duration(random.Int64N(int64(age))))
	id, by := strconv.Itoa(number), bug.User{ID: "reporter"}
	return &bug.Bug{
		Summary:  bug.Summary{ID: id, Key: id, URL: id, Title: "Quiet", Reporter: by, Created: epoch.Add(-age), Updated: active},
		Comments: []bug.Comment{{ID: "1", Author: by, Created: active, Body: "Still there."}},
	}
}

// waitingBug is marked stale, and waits on the team.
func waitingBug(number int) *bug.Bug {
	b := madeUpBug(number)
	b.Keywords = []string{"LifecycleStale"}
	b.Attachments = []bug.Attachment{{ID: "1", Name: "must-gather.tar.gz", Author: b.Reporter, Created: b.Created}}
	b.History = []bug.Change{{At: epoch, By: bug.User{ID: "triager"}, Field: bug.Keyword, To: "LifecycleStale"}}
	return b
}

// sweepReads runs the next night's sweep, and returns how many bugs it read in full.
func (s *story) sweepReads(shelf *shelf) int {
	s.t.Helper()
	s.Advance(day)
	shelf.reads = 0
	if err := s.bot.SweepAll(background); err != nil {
		s.t.Fatalf("%v", err)
	}
	return shelf.reads
}

func TestTheSweepDoesNotRereadBugsThatWaitOnTheTeam(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.Stale.Close = true
		var touched time.Duration
		shelf := s.shelve(200, func(number int) *bug.Bug {
			b := waitingBug(number)
			b.Updated = b.Updated.Add(touched)
			return b
		})
		s.Advance(30 * day)
		first, second := s.sweepReads(shelf), s.sweepReads(shelf)
		touched = time.Second
		if third := s.sweepReads(shelf); first != 200 || second != 0 || third != 200 {
			t.Errorf("the sweep read %d bugs, then %d, and %d once they had changed", first, second, third)
		}
	}, "jira-cloud")
}

// Reads are what a sweep costs on a real tracker, at a few requests each. The
// rows take a further 500 requests a night.
func BenchmarkSweepOf50000Bugs(b *testing.B) {
	for name, makeUp := range map[string]func(int) *bug.Bug{"backlog": madeUpBug, "waiting": waitingBug} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s := newStory(b, "jira-cloud")
				s.project.Stale.Close = true
				shelf := s.shelve(50_000, makeUp)
				b.ReportMetric(float64(s.sweepReads(shelf)), "reads/first-night")
				b.ReportMetric(float64(s.sweepReads(shelf)), "reads/second-night")
			}
		})
	}
}

func BenchmarkLookAt500Comments(b *testing.B) {
	s := newStory(b, "github")
	busy := madeUpBug(1)
	busy.Created, busy.Comments = epoch, nil
	for i := range 500 {
		body := fmt.Sprintf("Run %d failed too: https://ci.example/job/%d\n\n", i, i) +
			s.code(strings.Repeat("E0303 09:00:00.000000 1 reflector.go:123] failed to list *v1.Pod: connection refused\n", 20))
		busy.Comments = append(busy.Comments, bug.Comment{ID: strconv.Itoa(i), Author: busy.Reporter, Created: epoch.Add(time.Duration(i)), Body: body})
	}
	s.shelve(1, func(int) *bug.Bug { return busy })
	for b.Loop() {
		if err := s.bot.Handle(background, queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: s.project.Name, ID: "1"}}); err != nil {
			b.Fatal(err)
		}
	}
}
