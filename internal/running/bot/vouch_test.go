package bot_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A caseHost keeps support cases' files, and serves them only for the bot's token.
type caseHost struct {
	// file, folder and redirect all lead to one must-gather.
	file, folder, redirect string
	signedIn               atomic.Int32
}

func (s *story) caseHost() *caseHost {
	h := &caseHost{}
	url := s.host(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, "/"):
			fmt.Fprint(w, `<html><a href="must-gather.tar.gz">must-gather.tar.gz</a></html>`)
		case r.Header.Get("Authorization") != "Bearer case-token":
			w.WriteHeader(http.StatusUnauthorized)
		default:
			h.signedIn.Add(1)
			_, _ = w.Write(deadlock)
		}
	})
	h.file, h.folder = url+"/1/must-gather.tar.gz", url+"/must-gather/"
	h.redirect = s.host(http.RedirectHandler(h.file, http.StatusFound).ServeHTTP) + "/must-gather.tar.gz"
	s.site.Secrets["CASES"] = "case-token"
	s.config.Downloads.Credentials = []config.Credential{{Host: strings.TrimPrefix(url, "http://"), TokenEnv: "CASES"}}
	s.restart()
	return h
}

func (s *story) allSaid(number int) string { return strings.Join(s.said(number), "\n") }

func TestVouchingOpensAStrangersLink(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		h := s.caseHost()
		for _, link := range []string{h.file, h.folder} {
			h.signedIn.Store(0)
			n := s.file(standin.Bug{}, nil)
			s.expectText(s.comment(s.Person("passer-by"), n, link), "A team member can vouch for it with /retriage")
			s.comment(s.reporter, n, "/retriage")
			s.comment(s.reporter, n, "/retriage "+link)
			s.comment(s.triager, n, s.quote(link)+"\n\nThat is another customer's case.")
			check.Equal(t, "requests with the token", h.signedIn.Load(), 0)

			s.comment(s.triager, n, "/retriage")
			s.expectText(s.allSaid(n), "installer-8")
		}
	})
}

func TestVouchingIsNotNeededForTheTeamsLinks(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		h := s.caseHost()
		for _, link := range []string{h.file, h.folder, h.redirect} {
			s.expectText(s.comment(s.triager, s.file(standin.Bug{}, nil), link), "installer-8")
		}
	})
}

func TestVouchingWithoutCommandsIsPostingTheLinkAgain(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Commands.Write = false
		h := s.caseHost()
		n := s.file(standin.Bug{Description: h.file}, nil)
		s.expectText(s.expectComments(n, 1), "ask a team member to post the link")
		s.comment(s.triager, n, "It is their case: "+h.file)
		s.expectText(s.allSaid(n), "installer-8")
	}, "github")
}

func TestVouchingCoversOnlyWhatTheTeamSaw(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		h := s.caseHost()
		n := s.file(standin.Bug{Description: h.redirect}, nil)
		s.comment(s.triager, n, "/retriage")
		s.expectText(s.allSaid(n), "only for a direct link")
		s.comment(s.reporter, n, h.file)

		n = s.file(standin.Bug{}, nil)
		id := s.reporter.Comment(n, "To follow.")
		s.triager.Comment(n, "/retriage")
		s.reporter.EditComment(n, id, h.file)
		s.settle()
		s.expectText(s.allSaid(n), "vouch")
		check.Equal(t, "requests with the token", h.signedIn.Load(), 0)
	}, "jira-cloud", "github")
}

func TestVouchingInPrivateOrByAnothersHandPublishesNothing(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		h := s.caseHost()
		n := s.file(standin.Bug{Description: h.file}, nil)
		s.triager.CommentTo(standin.Triagers, n, h.file+"\n/retriage")

		n = s.triager.File(standin.Bug{Title: "The team's own"})
		s.reporter.Describe(n, h.file)
		s.settle()
		s.expectText(s.allSaid(n), "vouch")
		check.Equal(t, "requests with the token", h.signedIn.Load(), 0)
	}, "jira-cloud")
}
