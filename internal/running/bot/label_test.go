package bot_test

import (
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestTheTriageLabelFollowsTheEvidence(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.TriageLabel.Write = true
		n := s.file(standin.Bug{}, nil)
		s.expectKeywords(n, "dejabug-needs-data")
		s.upload(s.reporter, n, "first.tar.gz", healthy)
		s.expectKeywords(n)
		s.expectText(s.comment(s.reporter, n, "/retriage"), "The cluster is healthy")
		s.upload(s.reporter, n, "odd.tar.gz", otherFault)
		s.expectKeywords(n, "dejabug-unexplained")
		s.upload(s.reporter, n, "second.tar.gz", deadlock)
		s.expectKeywords(n, "dejabug-known")
		s.expectNoWrites(func() { s.triager.RemoveKeyword(n, "dejabug-known") })
	})
}

func TestAMustGatherIsAskedForOnce(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.AskForData.Write, s.project.Report.Related = true, false
		bare := s.file(standin.Bug{Title: "Upgrade to 4.15 is stuck at 80%"}, nil)
		slow := s.file(standin.Bug{Title: "The dns operator is degraded"}, nil)
		wish := s.file(standin.Bug{Title: "Add a dark theme to the cluster settings page"}, nil)
		s.wait(5 * time.Minute)
		s.reporter.Attach(slow, "must-gather.tar.gz", healthy)
		s.wait(time.Hour)
		s.comment(s.reporter, bare, "I will try.")

		s.expectText(s.expectComments(bare, 1), "oc adm must-gather")
		s.expectComments(slow, 0)
		s.expectComments(wish, 0)
	})
}

func TestTheTriageLabelCountsATaughtFailureAsKnown(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.TriageLabel.Write = true
		bugs := s.fileDrifting(1, 2)
		s.expectKeywords(bugs[1], "dejabug-unexplained")
		s.comment(s.triager, bugs[0], "/known-issue Drain it.")
		s.expectKeywords(bugs[0], "dejabug-known")
		s.expectKeywords(bugs[1], "dejabug-known")
	}, "github")
}
