package bot_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// upload attaches a file with no comment, and waits until the bot has read it.
func (s *story) upload(by standin.Person, number int, name string, data []byte) {
	s.t.Helper()
	by.Attach(number, name, data)
	if s.settle(); s.project.Jira != nil {
		s.Advance(15 * time.Minute)
		s.settle()
	}
}

// lateUpload attaches a must-gather to a bug that was filed a while ago.
func (s *story) lateUpload() int {
	n := s.file(standin.Bug{}, nil)
	s.Advance(time.Hour)
	s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
	s.settle()
	return n
}

func TestUploadWaitsForItsComment(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		for _, c := range []standin.Comment{
			{Body: "Here it is."},
			{Body: "must-gather.tar.gz is Initech's.", Group: standin.Triagers},
			{Body: "From the customer.", Group: standin.Triagers},
		} {
			n := s.lateUpload()
			s.comment(s.triager, n, "Any news?")
			s.pass(10 * time.Minute)
			s.expectComments(n, 0)
			s.reporter.Post(n, c)
			s.settle()
			s.expectText(s.expectComments(n, 1), "installer-8")
			check.Equal(t, "the report's group", s.Bug(n).CommentsBy(standin.Bot)[0].Group, c.Group)
		}
	}, "jira-cloud", "jira-dc")
}

func TestUploadWithNoCommentIsReadAfterAQuarterOfAnHour(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.AskForData.Write = true
		n := s.file(standin.Bug{Title: "The upgrade is stuck"}, nil)
		s.Advance(10 * time.Minute)
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.pass(15 * time.Minute)
		s.expectComments(n, 0)
		s.settle()
		s.expectText(s.expectComments(n, 1), "installer-8")
	}, "jira-cloud")
}

func TestUploadNeedsNoWaitWhereTheTrackerKnowsItsAudience(t *testing.T) {
	on(t, func(_ *testing.T, s *story) { s.expectComments(s.lateUpload(), 1) }, "bugzilla")
}

// spanProjects puts a second Jira project in scope, where moved bugs go.
func (s *story) spanProjects(sameReaders ...string) {
	s.project.Jira.JQL, s.project.Jira.SameReaders = "project = OCPBUGS OR project = OTHER", sameReaders
	s.restart()
}

func (s *story) fileElsewhere(title string, archive []byte) int {
	return s.file(standin.Bug{Title: title, Moved: true}, archive)
}

func TestRealmsKeepTheirBugsToThemselves(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.spanProjects()
		secret := s.fileElsewhere("Initech loses writes", uncatalogued("worker-1", "10.0.1.17:9443"))
		s.expectNoText(s.expectComments(s.fileLikeness(), 1), "Initech", "OTHER")
		s.expectText(s.expectComments(s.fileElsewhere("Again", uncatalogued("worker-3", "10.0.1.3:9443")), 1), "Initech")

		open := s.file(standin.Bug{}, nil)
		s.triager.MarkDuplicate(open, secret)
		for _, original := range []int{secret, open} {
			s.config.Signatures.Dirs = nil
			s.knownAs(t, "node-hostname-localhost", original)
			s.expectNoText(s.expectComments(s.file(standin.Bug{}, localhost), 1), "OTHER")
		}
		s.expectText(s.comment(s.triager, s.file(standin.Bug{}, nil), "/duplicate OTHER-101"), "everyone here can see")
	}, "jira-cloud", "jira-dc")
}

func TestRealmsWithTheSameReadersNameEachOthersBugs(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.spanProjects("OCPBUGS", "OTHER")
		s.fileElsewhere("Initech loses writes", uncatalogued("worker-1", "10.0.1.17:9443"))
		s.expectText(s.expectComments(s.fileLikeness(), 1), "Initech")
		check.Equal(t, "bugs counted", s.stats().Unexplained[0].Bugs, 2)
	}, "jira-cloud")
}

func TestRealmsKeepTheirClustersOutOfOthersCounts(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.spanProjects()
		original := s.file(standin.Bug{}, nil)
		s.knownAs(t, "node-hostname-localhost", original)
		s.wait(31 * day)
		counted := s.count()
		s.fileElsewhere("Initech is stuck", localhost)
		s.pass(10 * time.Minute)
		s.expectKeywords(original, "LifecycleStale")
		check.Equal(t, "signatures", len(s.stats().Signatures), 0)
		check.Equal(t, "metrics", counted.String(), "")
	}, "jira-cloud")
}

// A metricsLog is a metrics.Recorder that lists what it is told of sources.
type metricsLog struct {
	metrics.Recorder
	strings.Builder
}

func (s *story) count() *metricsLog {
	t := &metricsLog{Recorder: metrics.Discard}
	s.bot.Metrics = t
	return t
}

func (t *metricsLog) Finding(_, id string)                { fmt.Fprintln(t, id) }
func (t *metricsLog) DownloadFailure(_, cause string)     { fmt.Fprintln(t, cause) }
func (t *metricsLog) TimeToComment(string, time.Duration) { fmt.Fprintln(t, "comment") }

func TestMetricsCountNothingRestricted(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		counted := s.count()
		links := s.flakyHost(localhost, 0).url + " " + s.host(http.NotFound) + "/must-gather.tar.gz"
		s.expectComments(s.file(standin.Bug{Group: standin.Triagers, Description: links}, nil), 1)
		if s.project.GitHub == nil {
			n := s.file(standin.Bug{}, nil)
			s.reporter.CommentTo(standin.Triagers, n, links)
			s.settle()
			s.expectComments(n, 1)
			check.Equal(t, "signatures", len(s.stats().Signatures), 0)
		}
		check.Equal(t, "metrics", counted.String(), "")

		s.file(standin.Bug{Description: links}, nil)
		s.expectText(counted.String(), "node-hostname-localhost", "dead-link", "comment")
	})
}
