package bot_test

import (
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestAPastedErrorGetsACommentOnlyIfItIsThePlatforms(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.AskForData.Write, s.project.Report.Related = true, false
		const line = `failed to sync: secrets "tls" not found`
		nameless := s.file(standin.Bug{Description: line}, nil)
		s.reporter.Attach(nameless, "app.log", []byte("E0301 10:00:00.000001 1 main.go:7] "+line+"\n"))
		s.wait(2 * time.Hour)
		s.expectComments(nameless, 0)

		s.project.AskForData.Write = false
		named := s.file(standin.Bug{Description: "The storage operator logs:\n" + line}, nil)
		s.expectComments(named, 1)
	}, "jira-cloud")
}
