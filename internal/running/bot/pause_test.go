package bot_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestPauseHoldsForEveryJobPollAndSweep(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.Report.Related = false
		s.Inject(standin.Fault{Status: http.StatusTooManyRequests, RetryAfter: 10 * time.Minute})
		for range 5 {
			s.file(standin.Bug{}, deadlock)
			s.restart()
		}
		for what, err := range map[string]error{"poll": s.bot.PollAll(background), "sweep": s.bot.SweepAll(background)} {
			if err == nil || !strings.Contains(err.Error(), "limiting requests") {
				t.Errorf("a %s during the pause gave %v", what, err)
			}
		}
		check.Equal(t, "requests", s.Requests(), 1)

		s.Advance(11 * time.Minute)
		s.settle()
		for _, b := range s.Bugs() {
			s.expectText(s.expectComments(b.Number, 1), "1858763")
		}
	})
}

// Whichever request meets a limit, and however often, no job fails, no scan uses
// up its tries, and no command is turned down.
func TestPauseCostsNothingWhereverItBegins(t *testing.T) {
	on(t, func(t *testing.T, calm *story) {
		for _, path := range []string{"attachment", "user", "comment"} {
			s := newStory(t, calm.site.Flavor)
			s.file(standin.Bug{}, nil)
			s.Inject(standin.Fault{Path: path, Times: 12, Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
			n := s.file(standin.Bug{}, deadlock)
			s.triager.Comment(n, "/lifecycle frozen")
			for range 13 {
				s.Advance(61 * time.Minute)
				s.settle()
			}
			check.Equal(t, "unused faults on "+path, s.Heal(), 0)
			s.expectText(strings.Join(s.said(n), "\n"), "1858763", "will not go stale")
		}
	}, "jira-cloud", "bugzilla")
}
