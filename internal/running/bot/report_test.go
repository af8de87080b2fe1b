package bot_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/testkit/downloadtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

func TestAKnownBugGetsOneReport(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, localhost)
		s.expectText(s.expectComments(n, 1), "Likely duplicate", "1817769", "kubernetes.io/hostname: localhost", "oc label node", "suspected")
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades")
		s.expectNoWrites(func() { s.triager.Comment(n, "Thanks, looking.") })
	}, sites.Flavors()...)
}

func TestWithNothingToSayTheBotSaysNothing(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		var fetched atomic.Int32
		host := s.host(func(http.ResponseWriter, *http.Request) { fetched.Add(1) })
		s.expectNoWrites(func() {
			n := s.file(standin.Bug{Description: "The docs at " + host + "/docs/install.html are wrong."}, healthy)
			s.reporter.Attach(n, "notes.txt", []byte("It looks odd to me.\n"))
			s.reporter.Attach(n, "screenshot.png", []byte("\x89PNG\r\n\x1a\n"))
		})
		if fetched.Load() != 0 {
			s.t.Errorf("a link to the docs was fetched")
		}
	})
}

func TestTheReportNamesTheEndOfTheDuplicateChain(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		first := s.file(standin.Bug{Title: "First sighting"}, nil)
		original := s.file(standin.Bug{Title: "Kubelet registers a wrong name"}, nil)
		s.triager.MarkDuplicate(first, original)
		s.knownAs(t, "node-hostname-localhost", first)

		n := s.file(standin.Bug{}, localhost)
		s.expectText(s.expectComments(n, 1), "Likely duplicate", fmt.Sprint(original))

		s.upload(s.reporter, original, "must-gather.tar.gz", localhost)
		s.expectNoText(s.expectComments(original, 1), "Likely duplicate")
	})
}

func TestALaterArchiveUpdatesTheReport(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, deadlock)
		s.expectText(s.expectComments(n, 1), "1858763")

		s.upload(s.reporter, n, "again.tar.gz", deadlock)
		s.expectComments(n, 1)

		s.upload(s.reporter, n, "newer.tar.gz", localhost)
		s.expectText(s.expectComments(n, 2), "1817769")
		if s.edits() {
			s.expectText(s.said(n)[0], "1817769", "newer.tar.gz")
			s.expectNoText(s.said(n)[1], "oc label node")
		}
	})
}

func TestTheReportersClusterDecides(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, deadlock)
		s.upload(s.Person("passerby"), n, "mine.tar.gz", localhost)
		headline, _, _ := strings.Cut(s.expectComments(n, 1), "\n")
		s.expectNoText(headline, "1817769")
		s.expectKeywords(n)
	})
}

func TestPastedOutputIsOnlyPossible(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		paste := "node/a: kubernetes.io/hostname: localhost\nnode/b: kubernetes.io/hostname: localhost"
		n := s.file(standin.Bug{Description: "I see:\n" + s.code(paste)}, nil)
		s.expectText(s.expectComments(n, 1), "Possibl", "1817769")
		s.expectKeywords(n)

		// The bot's own report is no evidence, even on another bug.
		quoted := s.Bug(n).CommentsBy(standin.Bot)[0].Body
		s.expectComments(s.file(standin.Bug{Title: "A question", Description: s.quote(quoted)}, nil), 0)
	})
}

func TestSomeBugsGetNoReportUnlessSomeoneAsks(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		parent := s.file(standin.Bug{}, nil)
		for name, b := range map[string]standin.Bug{
			"old":    {Created: epoch.Add(-day)},
			"clone":  {ClonedFrom: parent},
			"posted": {Status: "POST"},
			"closed": {Status: standin.StatusClosed, Resolution: standin.Fixed, ClosedAt: epoch},
		} {
			t.Log(name)
			n := s.file(b, deadlock)
			s.expectComments(n, 0)
			s.expectText(s.comment(s.reporter, n, "/retriage"), "1858763")
		}
	}, "jira-cloud", "bugzilla-redhat")
}

func TestADeletedReportStaysDeleted(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, deadlock)
		s.triager.DeleteComment(n, s.Bug(n).CommentsBy(standin.Bot)[0].ID)
		s.expectNoWrites(func() { s.reporter.Attach(n, "again.tar.gz", deadlock) })
	}, "jira-cloud", "github")
}

func TestALinkThatFailsGetsOneLine(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		for _, c := range []struct {
			status     int
			body, want string
		}{
			{http.StatusNotFound, "", "404"},
			{http.StatusForbidden, "", "login"},
			{http.StatusOK, `<!DOCTYPE html><html><form><input type="password"></form></html>`, "login"},
			{http.StatusOK, "Here is where it will be.\n", "archive"},
		} {
			host := s.host(func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(c.status)
				fmt.Fprint(w, c.body)
			})
			n := s.file(standin.Bug{Description: "Must-gather: " + host + "/must-gather.tar.gz?token=hush."}, nil)
			report := s.expectComments(n, 1)
			s.expectText(report, "must-gather.tar.gz", c.want)
			s.expectNoText(report, "hush")
		}
	}, "jira-dc")
}

func TestATemporaryFailureIsRetriedAndTheReportCorrected(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		var up atomic.Bool
		var downloads atomic.Int32
		host := s.host(func(w http.ResponseWriter, _ *http.Request) {
			if !up.Load() {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			downloads.Add(1)
			_, _ = w.Write(deadlock)
		})
		n := s.file(standin.Bug{Description: host + "/must-gather.tar.gz"}, nil)
		s.expectText(s.expectComments(n, 1), "again")

		up.Store(true)
		s.wait(time.Hour)
		s.expectText(s.expectComments(n, 2), "1858763")
		s.comment(s.triager, n, "Agreed.")
		if got := downloads.Load(); got != 1 {
			s.t.Errorf("the archive was downloaded %d times", got)
		}

		// A failed scan never replaces a complete one.
		up.Store(false)
		s.expectNoText(s.comment(s.triager, n, "/retriage"), "no longer applies")
		if s.edits() {
			s.expectText(s.said(n)[0], "1858763")
		}
	})
}

func TestEveryShapeOfLinkEndsInFindings(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.Report.Related = false
		s.bot.Downloads = download.New(s.config.Downloads, s.config.Limits, nil, downloadtest.Serve(t, deadlock)...)
		for _, shape := range downloadtest.Shapes {
			t.Log(shape.Name)
			n := s.file(standin.Bug{Description: "The must-gather is at " + strings.Join(shape.URLs, " and ") + "."}, nil)
			s.expectText(s.expectComments(n, 1), "Likely duplicate", "1858763")
		}
	}, "jira-cloud")
}

func TestAnArchiveAttachedInParts(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.reporter.File(standin.Bug{Title: "Stuck"})
		s.reporter.Attach(n, "mg.tar.gz.partab", deadlock[300:])
		s.upload(s.reporter, n, "mg.tar.gz.partaa", deadlock[:300])
		s.expectText(s.expectComments(n, 1), "Likely duplicate", "1858763")
	}, "jira-cloud", "bugzilla")
}

func TestTenDeliveriesAtOnceGiveOneComment(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.reporter.File(standin.Bug{Title: "Stuck"})
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		for range 4 {
			s.Advance(time.Minute)
			var wg sync.WaitGroup
			for _, j := range s.queue.drain() {
				for range 10 {
					wg.Go(func() {
						if err := s.bot.Handle(background, j.Job); err != nil {
							s.t.Errorf("%v", err)
						}
					})
				}
				wg.Wait()
			}
			s.queue.add(s.lookAt(n), 0)
			if len(s.said(n)) > 0 {
				break
			}
		}
		s.expectComments(n, 1)
	})
}

func TestADryRunLeavesNothingInTheWay(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		live := *s.project
		p := s.project
		p.Report.Write, p.Commands.Write, p.Stale.Write, p.UpgradeBlocker.Write = false, false, false, false
		var n int
		s.expectNoWrites(func() {
			n = s.file(standin.Bug{}, localhost)
			s.triager.Comment(n, "/lifecycle frozen")
		})
		if s.logs.FilterMessageSnippet("would post a comment").Len() == 0 {
			s.t.Errorf("the dry run did not log its plan")
		}

		*p = live
		s.comment(s.reporter, n, "Any news?")
		s.expectComments(n, 2)
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades", "LifecycleFrozen")
	})
}

func TestABugThatIsGoneEndsTheLook(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		for _, vanish := range []func(int){s.triager.Delete, s.triager.Hide, s.triager.Move} {
			n := s.reporter.File(standin.Bug{Title: "Stuck", Created: s.Now()})
			s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
			vanish(n)
			s.Advance(time.Hour)
			s.settle()
			s.expectComments(n, 0)
		}
	})
}

func TestAVerdictThatKeepsChangingStopsNotifying(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		for i := range 12 {
			s.upload(s.reporter, n, "must-gather.tar.gz", [][]byte{deadlock, localhost}[i%2])
		}
		s.expectComments(n, 5)
		s.expectText(s.said(n)[0], "Likely duplicate of bug 1817769")
	}, "jira-cloud")
}

func TestAnExpiredResultChangesNothing(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.TriageLabel.Write = true
		host := s.flakyHost(deadlock, http.StatusNotFound)
		n := s.file(standin.Bug{Description: host.url}, nil)
		host.down.Store(true)
		s.expireScans()
		s.expectNoWrites(func() { s.reporter.Comment(n, "Any news?") })
		if len(s.stats().Signatures) != 1 {
			t.Errorf("the statistics are %+v", s.stats())
		}
	}, "jira-cloud")
}
