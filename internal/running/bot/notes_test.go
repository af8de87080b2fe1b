package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/finding"
)

type textCounter struct {
	bot.Scanner
	texts int
}

func (c *textCounter) Text(text string) *finding.Result {
	if strings.Contains(text, "is quiet") {
		c.texts++
	}
	return c.Scanner.Text(text)
}

// textsJudged restarts the bot, so that it remembers nothing, and counts the logs that it then judges.
func (s *story) textsJudged(number int) int {
	s.restart()
	counter := &textCounter{Scanner: s.bot.Scanner}
	s.bot.Scanner = counter
	s.queue.add(s.lookAt(number), 0)
	s.settle()
	return counter.texts
}

func TestNotesSpareCommentsASecondJudgingUntilTheyOrTheCatalogueChange(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.reporter.File(standin.Bug{Title: "Something is wrong"})
		log := func(i int, last string) string {
			return s.code(strings.Repeat(fmt.Sprintf("I0303 09:00:00.000000 1 sync.go:1] run %d is quiet\n", i), 150) + last)
		}
		s.reporter.Comment(n, log(1, ""))
		s.reporter.Comment(n, log(2, "ledger checksum drifted on node worker-1"))
		edited := s.reporter.Comment(n, log(3, ""))
		check.Equal(t, "at first", s.textsJudged(n), 3)
		check.Equal(t, "unchanged", s.textsJudged(n), 0)
		s.expectComments(n, 0)

		s.reporter.EditComment(n, edited, log(3, "2 of 3 members are available, master-0 is unhealthy"))
		check.Equal(t, "after an edit", s.textsJudged(n), 1)
		s.expectText(s.expectComments(n, 1), "master-0")
		s.expectNoWrites(func() { check.Equal(t, "unchanged again", s.textsJudged(n), 0) })

		s.addSignature(t, driftCheck)
		check.Equal(t, "with a new signature", s.textsJudged(n), 3)
		s.expectText(strings.Join(s.said(n), "\n"), "lost its ledger")
	}, "github")
}
