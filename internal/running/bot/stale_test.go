package bot_test

import (
	"slices"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// The order of events in Red Hat's bug 1817419, where a stale bot demoted a real deadlock.
func TestABugThatWaitsOnTheTeamIsNeverDemoted(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.Stale.Close = true
		original := s.file(standin.Bug{Title: "Installer controller deadlocks", Keywords: []string{"LifecycleFrozen"}}, nil)
		s.knownAs(t, "static-pod-revision-deadlock", original)
		engineer := s.Triager("engineer")
		n := s.file(standin.Bug{Priority: s.priority(1), Assignee: "engineer"}, nil)
		s.comment(engineer, n, "Please attach a must-gather next time.")
		s.wait(10 * day)
		s.Person("tester").Attach(n, "must-gather.tar.gz", deadlock)
		for range 3 {
			s.wait(9 * day)
			s.comment(engineer, n, "Adding UpcomingSprint, as other work came first.")
		}
		s.expectKeywords(n)

		s.wait(4 * day)
		s.expectKeywords(n, "LifecycleStale")
		s.expectText(s.expectComments(n, 2), "engineer", "waited on the team")
		s.expectNoWrites(func() { s.wait(20 * day) })
		s.expectPriority(n, s.priority(1))

		s.triager.RemoveKeyword(n, "LifecycleStale")
		s.expectNoWrites(func() { s.wait(29 * day) })

		s.expectText(s.comment(engineer, n, "/duplicate "+s.site.Key(original)), "Closed as a duplicate")
		if b := s.Bug(n); b.Resolution != standin.Duplicate || b.DuplicateOf != original {
			t.Errorf("the bug is %q, a duplicate of %d", b.Resolution, b.DuplicateOf)
		}
	})
}

func TestAQuietBugIsDemotedAndAReplyRestoresIt(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{Priority: s.priority(1)}, nil)
		s.wait(20 * day)
		s.Robot("robot").Comment(n, "The build passed.")
		s.triager.AddKeyword(n, "Upgrades")
		s.triager.RemoveKeyword(n, "Upgrades")
		s.expectNoWrites(func() { s.wait(9 * day) })

		s.wait(2 * day)
		notice := s.expectComments(n, 1)
		s.expectText(notice, "reporter", "31 days", "/lifecycle frozen")
		s.expectNoText(notice, "closed")
		s.expectKeywords(n, "LifecycleStale")
		s.expectPriority(n, s.priority(0))
		s.expectNoWrites(func() { s.wait(60 * day) })

		s.comment(s.reporter, n, s.quote(notice+" UpcomingSprint"))
		s.expectKeywords(n)
		s.expectPriority(n, s.priority(1))
	})
}

func TestStaleCountsACommentThatSaysMoreThanBoilerplate(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.Stale.Boilerplate = append(s.project.Stale.Boilerplate, "triage reminder")
		n := s.file(standin.Bug{}, nil)
		for _, body := range []string{
			"Reproduced today, PR tomorrow. Adding UpcomingSprint.",
			"Why is the PM Score so low? This took our cluster down",
			"the npm score check crashes",
		} {
			s.expectNoWrites(func() { s.wait(20 * day) })
			s.comment(s.triager, n, body)
		}
		s.expectNoWrites(func() { s.wait(20 * day) })
		s.comment(s.triager, n, "Adding UpcomingSprint.")
		s.comment(s.triager, n, "This is the weekly triage reminder.")
		s.wait(11 * day)
		s.expectKeywords(n, "LifecycleStale")
	})
}

func TestStaleSendsNoSecondNoticeWhenTheRulesChange(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.Stale.Boilerplate = []string{"ping"}
		old, recent := s.file(standin.Bug{}, nil), s.file(standin.Bug{}, nil)
		s.wait(day)
		s.comment(s.triager, old, "Ping")
		s.wait(25 * day)
		s.comment(s.triager, recent, "Ping")
		s.wait(10 * day)

		s.project.Stale.Boilerplate = nil
		s.Robot("robot").Comment(old, "The build passed.")
		s.Robot("robot").Comment(recent, "The build passed.")
		s.wait(day)
		s.expectKeywords(old, "LifecycleStale")
		s.expectComments(old, 1)
		s.expectKeywords(recent)
	})
}

func TestStaleNeverBlamesAReporterWhoSpokeLast(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.Stale.Close = true
		nudge := func(n int) { s.reporter.Comment(n, "Any update?") }
		ask := func(n int) { s.triager.Comment(n, "Which version is it?") }
		flag := func(n int) { s.triager.AddKeyword(n, "needinfo") }
		answer := func(n int) { s.reporter.Comment(n, "It is 4.8.2.") }
		putOff := func(n int) { s.triager.Comment(n, "Adding UpcomingSprint.") }
		robot := func(n int) { s.Robot("robot").Comment(n, "The build passed.") }
		for _, c := range []struct {
			name  string
			acts  []func(int)
			waits bool
		}{
			{"a nudge", []func(int){nudge}, true},
			{"an answer", []func(int){ask, flag, answer}, true},
			{"a nudge that got only noise", []func(int){nudge, putOff, robot}, true},
			{"filing alone", nil, false},
			{"an open question", []func(int){nudge, ask}, false},
			{"a later request", []func(int){nudge, flag}, false},
		} {
			n := s.file(standin.Bug{Priority: s.priority(1), Assignee: "engineer"}, nil)
			for _, act := range c.acts {
				s.Advance(time.Minute)
				act(n)
			}
			s.wait(31 * day)
			toTeam := slices.ContainsFunc(s.said(n), contains("waited on the team"))
			s.wait(8 * day)
			b := s.Bug(n)
			if demoted := b.Priority != s.priority(1); toTeam != c.waits || demoted == c.waits || b.Closed() == c.waits {
				t.Errorf("%s: the team was told: %v, demoted: %v, closed: %v", c.name, toTeam, demoted, b.Closed())
			}
		}
	})
}

func TestAPriorityThatAPersonSetStays(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{Priority: s.priority(1)}, nil)
		s.wait(31 * day)
		s.triager.SetPriority(n, s.priority(2))
		s.comment(s.reporter, n, "Still there.")
		s.expectPriority(n, s.priority(2))

		s.wait(31 * day)
		s.expectKeywords(n, "LifecycleStale")
		s.expectPriority(n, s.priority(2))
	})
}

func TestExemptBugsNeverGoStale(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.expectNoWrites(func() {
			for _, b := range []standin.Bug{
				{Keywords: []string{"LifecycleFrozen"}},
				{Keywords: []string{"UpgradeBlocker"}},
				{Keywords: []string{"Security"}},
				{Title: "CVE-2031-0001 in the router"},
				{Priority: s.project.Priorities[0]},
				{Status: "POST"},
			} {
				s.file(b, nil)
			}
			s.wait(365 * day)
		})
	}, "jira-cloud", "bugzilla-redhat")
}

func TestABugThatClustersStillHitIsNotStale(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		original := s.file(standin.Bug{Title: "Installer controller deadlocks", Priority: s.priority(1)}, nil)
		s.knownAs(t, "static-pod-revision-deadlock", original)
		s.wait(25 * day)
		s.file(standin.Bug{}, deadlock)
		s.wait(25 * day)
		s.expectKeywords(original)
		s.wait(6 * day)
		s.expectKeywords(original, "LifecycleStale")
	})
}

func TestOnlyAWarnedBugIsClosed(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		unwarned := s.file(standin.Bug{Title: "Marked before closing was turned on"}, nil)
		s.wait(31 * day)
		s.project.Stale.Close = true
		byHand := s.file(standin.Bug{Title: "Marked by hand", Created: epoch.Add(-300 * day)}, nil)
		s.triager.AddKeyword(byHand, "LifecycleStale")
		spared := s.file(standin.Bug{Title: "Frozen after its notice", Created: epoch.Add(-300 * day)}, nil)
		all := []int{unwarned, byHand, spared}
		closed := func() []int {
			return slices.DeleteFunc(slices.Clone(all), func(n int) bool { return !s.Bug(n).Closed() })
		}

		s.wait(10 * day)
		for _, n := range all {
			s.expectText(s.said(n)[len(s.said(n))-1], "it will be closed")
		}
		s.triager.AddKeyword(spared, "LifecycleFrozen")
		if s.wait(6 * day); len(closed()) > 0 {
			t.Fatalf("%v closed early", closed())
		}
		if s.wait(2 * day); !slices.Equal(closed(), all[:2]) {
			t.Fatalf("%v are closed, want %v", closed(), all[:2])
		}
		s.expectKeywords(spared, "LifecycleFrozen")

		s.reporter.Reopen(unwarned)
		s.settle()
		s.expectKeywords(unwarned)
	})
}

func TestAPriorityThatAPersonJustChoseIsNotLowered(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{Priority: s.priority(0)}, nil)
		s.wait(29 * day)
		s.triager.SetPriority(n, s.priority(1))
		s.wait(2 * day)
		s.expectKeywords(n, "LifecycleStale")
		s.expectPriority(n, s.priority(1))
	}, "jira-cloud")
}

func TestASightingRevivesAStaleOriginal(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		original := s.file(standin.Bug{Title: "Installer controller deadlocks", Priority: s.priority(1)}, nil)
		s.knownAs(t, "static-pod-revision-deadlock", original)
		s.wait(31 * day)
		s.file(standin.Bug{}, deadlock)
		s.wait(time.Hour)
		s.expectKeywords(original)
		s.expectPriority(original, s.priority(1))
	})
}

func TestOneWarningClosesABugOnce(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.Stale.Close = true
		n := s.file(standin.Bug{}, nil)
		s.wait(31 * day)
		s.wait(8 * day)
		s.Robot("robot").Reopen(n)
		if s.wait(day); s.Bug(n).Closed() {
			t.Error("a reopened bug was closed with no new warning")
		}
	}, "jira-cloud")
}
