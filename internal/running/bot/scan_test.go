package bot_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A flakyHost serves one must-gather, or an error while it is down.
type flakyHost struct {
	url      string
	down     atomic.Bool
	requests atomic.Int32
}

func (s *story) flakyHost(archive []byte, whenDown int) *flakyHost {
	h := &flakyHost{}
	h.url = s.host(func(w http.ResponseWriter, _ *http.Request) {
		if h.requests.Add(1); h.down.Load() {
			w.WriteHeader(whenDown)
			return
		}
		_, _ = w.Write(archive)
	}) + "/must-gather.tar.gz"
	return h
}

// scanJob takes the look that is due, and returns the scan that it asks for.
func (s *story) scanJob(n int) queue.Job {
	s.t.Helper()
	s.queue.drain()
	if err := s.bot.Handle(background, s.lookAt(n)); err != nil {
		s.t.Fatalf("%v", err)
	}
	return s.queue.drain()[0].Job
}

// An interrupter calls stop in place of each scan.
type interrupter struct {
	bot.Scanner
	stop func()
}

func (i interrupter) Stream(context.Context, string, io.Reader) (*finding.Result, error) {
	i.stop()
	return nil, context.Canceled
}

func TestRestartsCostAScanNoTries(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.reporter.File(standin.Bug{Title: "Stuck"})
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		job, scanner := s.scanJob(n), s.bot.Scanner
		for range 20 {
			ctx, shutDown := context.WithCancel(background)
			s.bot.Scanner = interrupter{scanner, shutDown}
			if err := s.bot.Handle(ctx, job); err == nil {
				t.Fatal("an interrupted scan left the queue")
			}
		}
		s.bot.Scanner = scanner
		s.queue.add(job, 0)
		s.settle()
		s.expectText(s.expectComments(n, 1), "1858763")
	}, "jira-cloud")
}

func TestASourceThatBreaksEveryScanIsGivenUp(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.bot.Scanner = interrupter{s.bot.Scanner, func() {}}
		n := s.reporter.File(standin.Bug{Title: "Stuck"})
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.work()
		s.expectText(s.expectComments(n, 1), "cut short")
	}, "jira-cloud")
}

// A stingy tracker lists attachments, but cannot hand them over.
type stingy struct{ tracker.Tracker }

func (stingy) Open(context.Context, string, bug.Attachment) (io.ReadCloser, error) {
	return nil, errInjected
}

func TestAnAttachmentOutageIsNotBlamedOnTheFile(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		working := s.bot.Trackers[s.project.Name]
		s.bot.Trackers[s.project.Name] = stingy{working}
		n := s.reporter.File(standin.Bug{Title: "Stuck"})
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.pass(10 * time.Minute)
		s.expectComments(n, 0)
		s.pass(5 * time.Hour)
		s.expectText(s.expectComments(n, 1), "will try again")

		s.bot.Trackers[s.project.Name] = working
		s.pass(3 * time.Hour)
		s.expectText(s.said(n)[0], "1858763")
	}, "jira-cloud")
}

func TestRepeatedJobsDoNotUseUpTheRetries(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		host := s.flakyHost(deadlock, http.StatusServiceUnavailable)
		host.down.Store(true)
		n := s.reporter.File(standin.Bug{Title: "Stuck", Description: host.url})
		job := s.scanJob(n)
		for range 15 {
			if err := s.bot.Handle(background, job); err != nil {
				t.Fatal(err)
			}
		}
		if got := host.requests.Load(); got != 1 {
			t.Errorf("a host that is down got %d requests at once", got)
		}
		host.down.Store(false)
		s.pass(10 * time.Minute)
		s.expectText(s.said(n)[0], "1858763")
	}, "jira-cloud")
}

func TestTriageFromTheCommandLine(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.Report.Related = false
		triage := func(n int) {
			s.queue.drain()
			if _, err := s.bot.Triage(background, s.project.Name, s.site.Key(n), true); err != nil {
				t.Fatal(err)
			}
		}
		host := s.flakyHost(deadlock, http.StatusServiceUnavailable)
		n := s.reporter.File(standin.Bug{Title: "With a /retriage that no look has seen"})
		s.reporter.Comment(n, "/retriage "+strings.TrimSuffix(host.url, "must-gather.tar.gz")+"x")
		triage(n)
		s.settle()
		s.expectComments(n, 1) // The report is the answer.
		if s.expectText(s.said(n)[0], "1858763"); host.requests.Load() != 1 {
			t.Errorf("the archive was downloaded %d times", host.requests.Load())
		}

		host.down.Store(true)
		n = s.reporter.File(standin.Bug{Title: "On a host that is down", Description: host.url})
		triage(n)
		s.expectText(s.expectComments(n, 1), "will try again")
		host.down.Store(false)
		s.pass(10 * time.Minute)
		s.expectText(s.said(n)[0], "1858763")
	}, "jira-cloud")
}

func TestPartsThatArriveSlowlyGetOneReport(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Report.Related = false
		whole, abandoned := s.file(standin.Bug{}, nil), s.file(standin.Bug{}, nil)
		s.reporter.Attach(whole, "must-gather.tar.gz.partaa", deadlock[:300])
		s.reporter.Attach(abandoned, "must-gather.tar.gz.partaa", deadlock[:300])
		s.pass(10 * time.Minute)
		s.reporter.Attach(whole, "must-gather.tar.gz.partab", deadlock[300:])
		s.pass(20 * time.Minute)
		s.expectText(s.expectComments(whole, 1), "1858763")
		s.expectComments(abandoned, 1)
	}, "bugzilla")
}

func zipped(t *testing.T, name, content string) []byte {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	f, err := w.Create(name)
	if err == nil {
		_, err = io.WriteString(f, content)
	}
	if err != nil || w.Close() != nil {
		t.Fatal("cannot make a zip")
	}
	return buf.Bytes()
}

func TestOnlyAPersonWhoMeantAMustGatherHearsThatItIsNone(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.file(standin.Bug{Priority: s.priority(1)}, nil)
		dead := s.flakyHost(nil, http.StatusNotFound)
		dead.down.Store(true)
		s.expectNoWrites(func() {
			s.reporter.Attach(n, "screenshots.zip", zipped(t, "one.png", "\x89PNG\r\n\x1a\n"))
			s.reporter.Attach(n, "reproducer.zip", zipped(t, "steps.txt", "Click twice.\n"))
			s.Robot("robot").Comment(n, dead.url)
		})
		s.wait(31 * day)
		s.expectNoText(s.expectComments(n, 1), "waited on the team")

		s.upload(s.reporter, n, "must-gather.zip", zipped(t, "one.png", "\x89PNG\r\n\x1a\n"))
		s.expectText(s.expectComments(n, 2), "must-gather.zip")
	}, "jira-cloud")
}

func TestOtherPeoplesArchivesDoNotCrowdOutTheReporters(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, deadlock)
		for i := range s.config.Limits.ArchivesPerBug {
			s.Person("passerby").Attach(n, fmt.Sprintf("mine-%d.tar.gz", i), healthy)
		}
		s.settle()
		s.expectText(s.expectComments(n, 1), "1858763")
	}, "jira-cloud")
}

func TestAJiraWebLinkIsASourceAndNoCommand(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{Links: []standin.Link{{Title: "imported", URL: "/upgrade-blocker"}}}, nil)
		s.reporter.AddLink(n, "must-gather", s.flakyHost(deadlock, 0).url)
		s.settle()
		s.expectText(s.expectComments(n, 1), "Likely duplicate", "1858763")
		s.expectKeywords(n)
	}, "jira-cloud", "jira-dc")
}
