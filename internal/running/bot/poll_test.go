package bot_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/roles"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

// poll forgets the webhooks so far, polls, and returns the IDs that it queued.
func (s *story) poll() map[string]bool {
	s.t.Helper()
	s.queue.drain()
	if err := s.bot.PollAll(roles.Poll.Assume(background)); err != nil {
		s.t.Fatalf("%v", err)
	}
	ids := map[string]bool{}
	for _, j := range s.queue.drain() {
		ids[j.Bug.ID] = true
	}
	return ids
}

func TestPollingLosesNoBug(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.reporter.File(standin.Bug{Title: "Old", Created: epoch.Add(-day)})
		s.Advance(time.Hour)
		var burst []int
		s.AtOnce(func() {
			for i := range 230 {
				burst = append(burst, s.reporter.File(standin.Bug{Title: fmt.Sprint("Burst ", i)}))
			}
		})
		s.Advance(5 * time.Minute)
		found := s.poll()
		for _, n := range burst {
			if !found[s.site.ID(n)] {
				t.Fatalf("bug %d was lost", n)
			}
		}

		s.Advance(5 * time.Minute)
		if found := s.poll(); len(found) != 0 {
			t.Errorf("a poll with no news queued %d looks", len(found))
		}

		// Two changes within one second, with a poll between them.
		s.AtOnce(func() {
			s.reporter.Comment(burst[7], "One.")
			s.poll()
			s.reporter.Comment(burst[7], "Two.")
		})
		s.Advance(5 * time.Minute)
		if found := s.poll(); !found[s.site.ID(burst[7])] || len(found) != 1 {
			t.Errorf("the poll found %v", found)
		}
	}, sites.Flavors()...)
}

func TestPollingOutlastsAnOutageAndARestart(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.poll()
		n := s.reporter.File(standin.Bug{Title: "Filed as the tracker went down"})
		s.Inject(standin.Fault{Status: http.StatusBadRequest, Times: 100})
		s.Advance(9 * time.Hour)
		if err := s.bot.PollAll(background); err == nil {
			t.Error("polling a dead tracker gave no error")
		}
		s.Heal()
		s.restart()
		if !s.poll()[s.site.ID(n)] {
			t.Error("the bug was lost")
		}
	})
}
