package bot_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// A hurried context is near its deadline whenever until says so.
type hurried struct {
	context.Context
	until func() bool
}

func (h hurried) Deadline() (time.Time, bool) { return time.Now().Add(10 * time.Second), h.until() }

func TestASweepThatRunsOutOfTimeGoesOnFromItsCursor(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.Stale.PerNight = 2
		var oldest int
		for i := range 250 {
			// Each bug is newer than the last but longer quiet, so every one has to be read.
			step := time.Duration(i) * time.Hour
			last := standin.Comment{Body: "Still there.", Created: epoch.Add(-40*day - step)}
			oldest = s.reporter.File(standin.Bug{Title: "Quiet", Created: epoch.Add(-400*day + step), Comments: []standin.Comment{last}})
		}
		s.queue.drain()

		runs := 0
		for ; !s.Bug(oldest).Has("LifecycleStale"); runs++ {
			if runs == 10 {
				t.Fatal("the sweep makes no headway")
			}
			budget := s.Requests() + 450
			if err := s.bot.SweepAll(hurried{background, func() bool { return s.Requests() > budget }}); err != nil {
				t.Fatal(err)
			}
			s.settle()
		}
		if runs < 2 || len(s.Writes()) != 4 {
			t.Errorf("%d runs made %d writes, want several runs, and a keyword and a notice on two bugs", runs, len(s.Writes()))
		}
	}, "jira-cloud")
}

func TestANightMarksOnlyTheOldestFew(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.Stale.PerNight = 3
		var byAge []int
		for i := range 8 {
			created := epoch.Add(-time.Duration(100+i) * day)
			byAge = slices.Insert(byAge, 0, s.file(standin.Bug{Title: fmt.Sprint("Quiet ", i), Created: created}, nil))
		}
		// The oldest bug of all has had a comment since the others were filed.
		recent := standin.Comment{Body: "Still there.", Created: epoch.Add(-40 * day)}
		byAge = append(byAge, s.file(standin.Bug{Created: epoch.Add(-900 * day), Comments: []standin.Comment{recent}}, nil))

		for night := 1; night <= 3; night++ {
			s.Advance(day)
			for range 2 {
				var wg sync.WaitGroup
				for range 3 {
					wg.Go(func() {
						if err := s.bot.SweepAll(background); err != nil {
							t.Error(err)
						}
					})
				}
				wg.Wait()
				for _, err := range s.bot.Sweep(background, s.project.Name, true) {
					if err != nil {
						t.Error(err)
					}
				}
				for _, n := range byAge {
					s.queue.add(s.lookAt(n), 0)
				}
				s.settle()
			}
			for rank, n := range byAge {
				if stale := s.Bug(n).Has("LifecycleStale"); stale != (rank < 3*night) {
					t.Errorf("after night %d, bug %d by age is stale: %v", night, rank, stale)
				}
			}
		}
	})
}

func TestADrySweepSaysWhatWouldChange(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.Stale.Write = false
		n := s.file(standin.Bug{Priority: s.priority(1), Created: epoch.Add(-50 * day)}, nil)
		var shown strings.Builder
		s.expectNoWrites(func() {
			for o, err := range s.bot.Sweep(background, s.project.Name, false) {
				if err != nil {
					t.Fatal(err)
				}
				for _, a := range o.Plan.Actions {
					fmt.Fprintf(&shown, "%s: %s\n", a, a.Why)
				}
			}
		})
		s.expectText(shown.String(), "add LifecycleStale: no activity since 2031-01-12", "set the priority to "+s.priority(0))

		s.project.Stale.Write = true
		s.wait(0)
		s.expectKeywords(n, "LifecycleStale")
	})
}
