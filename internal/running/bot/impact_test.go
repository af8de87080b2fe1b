package bot_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestImpactQuestionsLoseWhatAWithdrawnSourceShowed(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.UpgradeBlocker.RequestImpact = true
		n := s.file(standin.Bug{}, nil)
		link := s.reporter.Comment(n, s.flakyHost(localhost, 0).url)
		s.settle()
		s.expectText(s.allSaid(n), "Seen here: 4.3.1 to 4.3.5")
		s.expectText(s.comment(s.triager, n, "/impact-statement"), "Seen here: 4.3.1 to 4.3.5")

		s.reporter.DeleteComment(n, link)
		s.settle()
		s.expectText(s.allSaid(n), "From which versions")
		s.expectNoText(s.allSaid(n), "Seen here", "4.3.5")
	}, "jira-cloud", "github")
}
