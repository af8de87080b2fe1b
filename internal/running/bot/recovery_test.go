package bot_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/memstore"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// loseStore restarts the bot with nothing stored.
func (s *story) loseStore() {
	s.store = memstore.New()
	s.restart()
}

// outage makes every write fail while the bot looks at what came before, and
// while people do what comes next.
func (s *story) outage(meanwhile func()) {
	s.t.Helper()
	s.Inject(standin.Fault{Writes: true, Status: http.StatusBadGateway, Times: 1000})
	if len(s.work()) == 0 {
		s.t.Fatalf("the bot had nothing to write")
	}
	meanwhile()
	s.Heal()
	s.Advance(s.config.Limits.LateWrite.Std())
	s.queue.add(s.lookAt(standin.FirstNumber), 0)
	s.settle()
}

func TestABotThatLostItsStoreCarriesOnFromItsReport(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, localhost)
		s.upload(s.reporter, n, "second.tar.gz", deadlock)
		s.loseStore()
		s.comment(s.triager, n, "Looking.")
		s.expectComments(n, 2)

		s.upload(s.reporter, n, "third.tar.gz", localhost)
		s.expectText(s.expectComments(n, 3), "1817769")
	})
}

func TestABotThatLostItsStoreWipesNoReport(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Report.Related = false
		host := s.flakyHost(deadlock, http.StatusNotFound)
		closed, linked := s.file(standin.Bug{}, deadlock), s.file(standin.Bug{Description: host.url}, nil)
		s.triager.Close(closed, standin.Fixed)
		s.settle()
		s.loseStore()
		host.down.Store(true)
		s.expectNoWrites(func() {
			s.reporter.Comment(closed, "Thanks.")
			s.reporter.Comment(linked, "Any news?")
		})
	}, "jira-cloud")
}

func TestABotThatLostItsStoreStillObeys(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.Report.Related = false
		muted, corrected := s.file(standin.Bug{}, nil), s.file(standin.Bug{}, nil)
		demoted := s.file(standin.Bug{Priority: s.priority(1)}, nil)
		s.comment(s.triager, muted, "/dejabug mute")
		s.comment(s.triager, corrected, "/not-duplicate node-hostname-localhost\n/lifecycle frozen")
		s.wait(31 * day)
		s.loseStore()

		s.expectNoWrites(func() { s.reporter.Attach(muted, "must-gather.tar.gz", localhost) })
		s.reporter.Attach(corrected, "must-gather.tar.gz", localhost)
		s.comment(s.reporter, demoted, "Still there.")
		s.expectNoText(strings.Join(s.said(corrected), "\n"), "1817769")
		s.expectKeywords(corrected, "LifecycleFrozen")
		s.expectPriority(demoted, s.priority(1))
	})
}

func TestATransferredBugKeepsItsCorrectionsAndLeavesNoCountBehind(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		paste := "node/a: kubernetes.io/hostname: localhost\nnode/b: kubernetes.io/hostname: localhost"
		n := s.file(standin.Bug{Description: s.code(paste)}, nil)
		s.comment(s.triager, n, "/not-duplicate node-hostname-localhost")
		if got := s.stats().Signatures; len(got) != 1 || got[0].Fired != 1 || got[0].Rejected != 1 {
			t.Errorf("the statistics are %+v", got)
		}
		underOldName := s.lookAt(n)
		// On GitHub, restricting a bug transfers it to a private repository.
		s.triager.Restrict(n, standin.Triagers)
		s.queue.add(underOldName, 0)
		s.settle()
		s.expectComments(n, 2)
		s.expectNoText(s.said(n)[0], "1817769")
		if got := s.stats().Signatures; len(got) > 0 {
			t.Errorf("the statistics count a restricted bug: %+v", got)
		}
	}, "github-app")
}

func TestAnInterruptedCloseSeesAReplyThatReplacedAComment(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.Stale.Close = true
		n := s.file(standin.Bug{}, nil)
		old := s.reporter.Comment(n, "Seen once.")
		s.triager.Comment(n, "Which release was that?")
		s.wait(31 * day)
		s.Advance(8 * day)
		if err := s.bot.SweepAll(background); err != nil {
			t.Fatal(err)
		}
		s.outage(func() {
			s.reporter.DeleteComment(n, old)
			s.reporter.Comment(n, "Seen every day now.")
		})
		if s.Bug(n).Closed() {
			t.Error("the bug was closed after its reporter replied")
		}
	}, "jira-cloud")
}

func TestAnInterruptedReportGivesWayToARestriction(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		id := s.reporter.Comment(n, s.flakyHost(deadlock, 0).url)
		s.outage(func() { s.triager.Revise(n, id, func(c *standin.Comment) { c.Group = standin.Triagers }) })
		s.expectText(s.expectComments(n, 1), "1858763")
		if s.Bug(n).CommentsBy(standin.Bot)[0].Group == "" {
			t.Error("the report is public")
		}
	}, "bugzilla")
}

func TestTurningWritingOffStopsInterruptedWritesToo(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.reporter.File(standin.Bug{Title: "Stuck"})
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.outage(func() { s.project.Report.Write = false })
		s.expectComments(n, 0)

		s.project.Report.Write = true
		s.expectText(s.comment(s.reporter, n, "Any news?"), "1858763")
	}, "jira-cloud")
}

func TestAnInterruptedCloseGivesWayToAReply(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.Stale.Close = true
		n := s.file(standin.Bug{}, nil)
		s.wait(31 * day)
		s.Advance(8 * day)
		if err := s.bot.SweepAll(background); err != nil {
			t.Fatal(err)
		}
		s.Inject(standin.Fault{Writes: true, Status: http.StatusBadGateway, Times: 100})
		if len(s.work()) == 0 {
			t.Fatal("the close did not fail")
		}
		s.Heal()
		s.Advance(s.config.Limits.LateWrite.Std())
		s.comment(s.reporter, n, "Wait, it still happens.")
		if s.Bug(n).Closed() {
			t.Error("the bug was closed after its reporter replied")
		}
		s.expectKeywords(n)
	})
}
