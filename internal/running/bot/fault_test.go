package bot_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// endure is wait, where the sweep and any job may fail and be tried again.
func (s *story) endure(d time.Duration) {
	s.Advance(d)
	for range 2 {
		_ = s.bot.SweepAll(background)
		s.work()
		s.Advance(4 * time.Second)
		s.Land()
		s.Advance(20 * time.Minute)
	}
	s.settle()
}

// eventful has a bug of each kind: reported on twice, commanded, marked stale,
// revived, and closed. It returns what people can see at the end.
func eventful(s *story) string {
	s.project.Stale.Close, s.project.Report.Related = true, false
	original := s.reporter.File(standin.Bug{Title: "Original"})
	s.reporter.File(standin.Bug{Title: "Quiet", Priority: s.priority(1)})
	n := s.reporter.File(standin.Bug{Title: "Stuck", Assignee: "engineer"})
	revived := s.reporter.File(standin.Bug{Title: "Revived", Priority: s.priority(1)})
	s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
	s.endure(0)
	s.reporter.Attach(n, "newer.tar.gz", localhost)
	s.endure(0)
	s.triager.Comment(n, "/lifecycle frozen\n/duplicate "+s.site.Key(original))
	s.endure(0)
	s.endure(31 * day)
	s.reporter.Comment(revived, "Still there.")
	s.endure(8 * day)

	var seen strings.Builder
	for _, b := range s.Bugs() {
		fmt.Fprintln(&seen, b.Title, b.Resolution, b.DuplicateOf, b.Priority, b.Keywords)
		fmt.Fprintln(&seen, strings.Join(s.said(b.Number), "\n--\n"))
	}
	return regexp.MustCompile(`127\.0\.0\.1:\d+`).ReplaceAllString(seen.String(), "tracker")
}

var readOnly = regexp.MustCompile(`^(Self|Bug|Summary|Search|Open|Permitted|Get|List)\b`)

func TestAnyOneCallMayFail(t *testing.T) {
	if testing.Short() {
		t.Skip("it tells one story several hundred times")
	}
	t.Parallel()
	const flavor = "jira-cloud"
	calm := newStory(t, flavor)
	counter := spyOn(calm)
	want := eventful(calm)
	calm.expectText(want, "Quiet wontfix", "Stuck duplicate", "1817769")

	for i, call := range counter.calls {
		for _, after := range []bool{false, true} {
			if after && readOnly.MatchString(call) {
				continue // It has no effect to fail after.
			}
			t.Run(fmt.Sprint(i, after), func(t *testing.T) {
				t.Parallel()
				s := newStory(t, flavor)
				spy := spyOn(s)
				spy.failAt, spy.after = i+1, after
				if diff := cmp.Diff(want, eventful(s)); diff != "" {
					t.Errorf("after %s failed, the end differs:\n%s", call, diff)
				}
			})
		}
	}
}

// This fails the requests within a tracker's calls, such as the second of the two
// that close a duplicate on Jira.
func TestAnyOneWriteMayLoseItsAnswer(t *testing.T) {
	if testing.Short() {
		t.Skip("it tells one story for each write")
	}
	onEachTracker(t, func(t *testing.T, calm *story) {
		want := eventful(calm)
		for skip, spoilt := 0, true; spoilt; skip++ {
			for fate, fault := range map[string]standin.Fault{"lost": {}, "made": {Applied: true}, "late": {Late: true}} {
				s := newStory(t, calm.site.Flavor)
				fault.Writes, fault.Skip, fault.Status = true, skip, http.StatusGatewayTimeout
				s.Inject(fault)
				if diff := cmp.Diff(want, eventful(s)); diff != "" {
					t.Errorf("after write %d failed and was %s, the end differs:\n%s", skip, fate, diff)
				}
				spoilt = s.Heal() == 0
			}
		}
	})
}

func TestALateReportIsNotRepeatedWhenItsBugChanges(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		n := s.reporter.File(standin.Bug{Title: "Stuck"})
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.Inject(standin.Fault{Writes: true, Late: true})
		s.work()
		s.reporter.Comment(n, "Any news?")
		s.work()
		check.Equal(t, "late writes", s.Land(), 1)
		s.pass(time.Hour)
		s.expectText(s.expectComments(n, 1), "1858763")
	})
}
