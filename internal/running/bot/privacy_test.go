package bot_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestEvidenceThatIsMadePrivateLeavesTheIndexAndTheStatistics(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		first := s.file(standin.Bug{Title: "Databases lose writes overnight"}, nil)
		id := s.reporter.Comment(first, s.flakyHost(uncatalogued("worker-1", "10.0.1.17:9443"), 0).url)
		s.triager.Comment(first, "Looking.")
		if s.settle(); len(s.stats().Unexplained) == 0 {
			t.Fatal("the symptom was not counted")
		}
		s.triager.Revise(first, id, func(c *standin.Comment) { c.Group = standin.Triagers })
		if s.settle(); len(s.stats().Unexplained) > 0 {
			t.Errorf("the statistics show %+v", s.stats().Unexplained)
		}
		second := s.file(standin.Bug{Title: "Red banner in the console"}, uncatalogued("worker-2", "10.0.9.201:9443"))
		s.expectNoText(s.expectComments(second, 1), "Databases")
	}, "jira-cloud", "bugzilla")
}

func TestStatisticsQuoteNoRestrictedOrHiddenBug(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.file(standin.Bug{Group: standin.Triagers}, otherFault)
		s.triager.Hide(s.file(standin.Bug{}, otherFault))
		if s.settle(); len(s.stats().Unexplained) > 0 {
			t.Errorf("the statistics show %+v", s.stats().Unexplained)
		}
	}, "jira-cloud")
}

func TestAnOriginalThatIsHiddenFromTheBotIsNotNamed(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		secret := s.file(standin.Bug{Title: "Embargoed"}, nil)
		s.triager.Hide(secret)
		s.knownAs(t, "node-hostname-localhost", secret)
		s.expectNoText(s.expectComments(s.file(standin.Bug{}, localhost), 1), s.site.Key(secret))
	}, "jira-cloud")
}

func TestABugInAPrivateJiraProjectIsNeitherNamedNorLinked(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		secret := s.file(standin.Bug{Title: "Embargoed"}, nil)
		s.triager.Move(secret)
		s.knownAs(t, "node-hostname-localhost", secret)
		n := s.file(standin.Bug{}, localhost)
		s.expectNoText(s.expectComments(n, 1), s.site.Key(secret))
		s.expectText(s.comment(s.triager, n, "/duplicate "+s.site.Key(secret)), "everyone here can see")
	}, "jira-cloud", "jira-dc")
}

func TestARestrictionThatAPersonPutOnAReportStays(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.file(standin.Bug{}, deadlock)
		s.triager.Revise(n, s.Bug(n).CommentsBy(standin.Bot)[0].ID, func(c *standin.Comment) { c.Group = standin.Triagers })
		s.upload(s.reporter, n, "newer.tar.gz", localhost)
		s.expectComments(n, 2)
		for i, c := range s.Bug(n).CommentsBy(standin.Bot) {
			if c.Group == "" {
				t.Errorf("comment %d is public", i)
			}
		}
	}, "jira-cloud", "bugzilla")
}

func TestExplainDoesNotTellOfARestrictedMustGather(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.AskForData.Write = true
		n := s.file(standin.Bug{}, nil)
		s.reporter.CommentTo(standin.Triagers, n, s.flakyHost(healthy, http.StatusOK).url)
		s.settle()
		s.expectNoText(s.comment(s.triager, n, "/dejabug explain"), "must-gather")
	}, "jira-cloud")
}

func TestAnAnswerRepeatsNoSignedURL(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		const signed = "https://files.example/x?sig=hush"
		answer := s.comment(s.triager, n, "/duplicate "+signed+"\n/not-duplicate "+signed)
		s.expectText(answer, "not a bug")
		s.expectNoText(answer, "hush")
	}, "github")
}

func TestPrivateEvidenceStaysPrivate(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.TriageLabel.Write = true
		host := s.host(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(localhost) })
		n := s.file(standin.Bug{}, nil)
		s.reporter.CommentTo(standin.Triagers, n, "The customer's must-gather: "+host+"/acme-must-gather.tar.gz")
		s.settle()
		s.expectText(s.expectComments(n, 1), "1817769")
		s.expectKeywords(n, "dejabug-needs-data")

		s.comment(s.triager, n, "/dejabug explain\n/impact-statement")
		s.Advance(time.Hour)
		s.upload(s.reporter, n, "public.tar.gz", deadlock)
		for i, c := range s.Bug(n).CommentsBy(standin.Bot) {
			if private := c.Group != ""; private != (i == 0) {
				s.t.Errorf("comment %d is restricted to %q", i, c.Group)
			} else if !private {
				s.expectNoText(c.Body, "acme", "localhost", "1817769", "4.3.5")
			}
		}
	}, "jira-cloud", "jira-dc", "bugzilla", "bugzilla-redhat")
}

func TestEvidenceThatIsMadePrivateLeavesThePublicReport(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		host := s.host(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(deadlock) })
		n := s.file(standin.Bug{}, nil)
		id := s.reporter.Comment(n, host+"/must-gather.tar.gz")
		s.settle()
		s.triager.Revise(n, id, func(c *standin.Comment) { c.Group = standin.Triagers })
		s.settle()
		s.expectText(s.expectComments(n, 2), "installer-8")
		s.expectNoText(s.said(n)[0], "installer-8", "1858763")
	}, "jira-cloud")
}

func TestARestrictedOriginalIsNotNamed(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		secret := s.file(standin.Bug{Title: "Embargoed", Group: standin.Triagers}, nil)
		s.knownAs(t, "node-hostname-localhost", secret)
		n := s.file(standin.Bug{}, localhost)
		s.expectNoText(s.expectComments(n, 1), s.site.Key(secret))
		s.expectText(s.comment(s.triager, n, "/duplicate "+s.site.Key(secret)), "There is no bug")
	}, "jira-cloud", "bugzilla")
}

func TestNoSecretReachesACommentALogOrTheStore(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		secret := "sha256~" + strings.Repeat("Zq8x", 11)[:43]
		cluster := sample.Cluster{Degraded: []sample.Operator{{
			Name: "insights", Reason: "UploadFailed", Message: "upload to https://bob:" + "hunter2pass" + "@proxy.example.com failed with Bearer " + secret,
		}}}
		host := s.host(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(cluster.Archive()) })
		spy := spyOn(s)
		n := s.file(standin.Bug{Description: "My token is " + secret}, nil)
		s.comment(s.reporter, n, "/retriage "+host+"/x?X-Amz-Signature=0f1e2d3c4b5a")

		logged, err := json.Marshal(s.logs.All())
		if err != nil {
			t.Fatal(err)
		}
		s.expectText(strings.Join(s.said(n), "\n"), "insights")
		s.expectText(spy.written.String(), "UploadFailed")
		s.expectNoText(strings.Join(s.said(n), "\n")+string(logged)+spy.written.String(), secret, "hunter2pass", "0f1e2d3c4b5a")
	}, "jira-cloud")
}
