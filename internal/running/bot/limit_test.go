package bot_test

import (
	"fmt"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestLimitLeavesClusterDataItsPlace(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		sosreport := gathertest.Parse("-- sosreport-m0/sos_commands/logs/journalctl_--no-pager --\nAll is well.\n").TarGz(t)
		for _, name := range []string{"sosreport-%d.tar.gz", "host-%d.tar.gz"} {
			n := s.file(standin.Bug{}, nil)
			s.reporter.Attach(n, "data.tar.gz", deadlock)
			s.comment(s.reporter, n, "The cluster.")
			for i := range 6 {
				s.reporter.Attach(n, fmt.Sprintf(name, i), sosreport)
			}
			s.comment(s.reporter, n, "And its hosts.")
			if report := s.expectComments(n, 1); s.edits() {
				s.expectText(report, "Confirmed in data.tar.gz", "did not read", fmt.Sprintf(name, 0), "archivesPerBug")
			}
			s.comment(s.triager, n, "/retriage")
			s.expectText(s.said(n)[0], "Confirmed in data.tar.gz")
		}
	})
}
