package jira_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/jirasite"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func (f *fixture) download(b *bug.Bug) string {
	f.Helper()
	r, err := f.Open(f.Context(), b.ID, b.Attachments[0])
	f.must(err)
	defer r.Close()
	data, err := io.ReadAll(r)
	f.must(err)
	return string(data)
}

func TestCloudIsAskedToIndexTheBugInHand(t *testing.T) {
	f := start(t, jirasite.Cloud)
	_, id := f.file()
	f.handle("GET search/jql", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("reconcileIssues") != id {
			fmt.Fprint(w, `{"issues":[],"isLast":true}`)
			return
		}
		f.site.ServeHTTP(w, r)
	})
	f.equal("title", f.read(id).Title, "Stuck")
}

func TestANewBugIsNotOutOfScopeUntilTheIndexHasHadTime(t *testing.T) {
	onBoth(t, func(f *fixture) {
		_, id := f.file()
		f.answer("GET search", 200, `{"issues":[]}`)
		f.answer("GET search/jql", 200, `{"issues":[]}`)
		_, err := f.Bug(f.Context(), id)
		f.fails(err, "too new")
		f.world.Advance(time.Minute)
		_, err = f.Bug(f.Context(), id)
		f.equal("out of scope", errors.Is(err, tracker.ErrOutOfScope), true)
	})
}

func TestAScopeThatCannotBeCheckedIsNoVerdict(t *testing.T) {
	for _, status := range []int{400, 403, 404} {
		f := start(t, jirasite.Cloud)
		_, id := f.file()
		f.answer("GET search/jql", status, `{"errorMessages":["Field 'team' does not exist."]}`)
		_, err := f.Bug(f.Context(), id)
		f.fails(err, "Field 'team' does not exist.")
	}
}

func TestAScopeWithORStaysWhole(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.project.Jira.JQL = "component = etcd OR component = Networking"
		f.connect()
		f.alice.File(standin.Bug{Title: "Slow disk", Component: "etcd", Keywords: []string{`a"b\c`}})
		f.alice.File(standin.Bug{Title: "No route", Component: "Networking"})
		f.alice.File(standin.Bug{Title: "Slow page", Component: "Console"})
		f.world.Advance(time.Hour)
		_, err := f.Bug(f.Context(), "OCPBUGS-103")
		f.equal("out of scope", errors.Is(err, tracker.ErrOutOfScope), true)
		for _, q := range []tracker.Query{{Keyword: `a"b\c`}, {Native: "summary ~ slow OR summary ~ page ORDER BY key"}} {
			page, err := f.Search(f.Context(), q, "")
			f.must(err)
			if len(page.Bugs) != 1 || page.Bugs[0].Component != "etcd" {
				f.Errorf("%+v found %+v", q, page.Bugs)
			}
		}
	})
}

func TestAMovedBugKeepsItsID(t *testing.T) {
	onBoth(t, func(f *fixture) {
		n, id := f.file()
		f.bob.Move(n)
		s, err := f.Summary(f.Context(), "OCPBUGS-101")
		f.must(err)
		f.equal("names", []string{s.ID, s.Key}, []string{id, "OTHER-101"})
	})
}

func TestAnExpiredTokenIsNoticedWithoutItsHeader(t *testing.T) {
	f := start(t, jirasite.Cloud)
	_, id := f.file()
	f.secrets["JIRA_TOKEN"] = "expired"
	f.connect()
	f.after("GET ", func(_ *http.Request, h http.Header) { h.Del("X-Seraph-LoginReason") })
	_, err := f.Bug(f.Context(), id)
	f.fails(err, "JIRA_TOKEN")
	_, err = f.Search(f.Context(), tracker.Query{}, "")
	f.fails(err, "JIRA_TOKEN")
}

func TestATokenThatExpiresDuringASearch(t *testing.T) {
	f := start(t, jirasite.Cloud)
	f.after("GET search/jql", func(_ *http.Request, h http.Header) { h.Set("X-Seraph-LoginReason", "AUTHENTICATED_FAILED") })
	_, err := f.Search(f.Context(), tracker.Query{}, "")
	f.fails(err, "may have expired")
}

func TestALoginPageIsNotAnAnswer(t *testing.T) {
	f := start(t, jirasite.DataCenter)
	f.answer("GET myself", 200, "<html>Sign in</html>")
	_, err := f.Self(f.Context())
	f.fails(err, "login page")
}

func TestOffsetsSurviveBugsThatDropOutOfABulkImport(t *testing.T) {
	f := start(t, jirasite.DataCenter)
	f.world.AtOnce(func() {
		for range 70 {
			f.file()
		}
	})
	closed := standin.FirstNumber
	f.after("GET search", func(*http.Request, http.Header) {
		f.bob.Close(closed, standin.Fixed)
		closed++
	})
	page, err := f.Search(f.Context(), tracker.Query{State: tracker.OnlyOpen}, "")
	f.must(err)
	f.equal("rows, total and cursor", []any{len(page.Bugs), page.Total, page.Next}, []any{70, 70, ""})
}

func TestACommentIsNotMissedWhenAnEarlierOneIsDeleted(t *testing.T) {
	onBoth(t, func(f *fixture) {
		n, id := f.file()
		first := f.bob.Comment(n, "First.")
		for range 25 {
			f.bob.Comment(n, "More.")
		}
		deleteFirst := sync.OnceFunc(func() { f.bob.DeleteComment(n, first) })
		f.after("GET issue/{id}/comment", func(*http.Request, http.Header) { deleteFirst() })
		_, err := f.Bug(f.Context(), id)
		f.fails(err, "try again")
		f.equal("comments", len(f.read(id).Comments), 25)
	})
}

func TestRulesNameFieldsByIDOrAsShown(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.project.Stale.Exempt = []config.Rule{{Field: "severity"}, {Field: "customfield_7"}, {Field: "security"}, {Field: "nonsense"}}
		f.connect()
		f.alice.File(standin.Bug{Title: "Stuck", Group: "Embargoed", Fields: map[string][]string{"Severity": {"Critical"}, "customfield_7": {"a", "b"}, "Team": {"etcd"}}})
		page, err := f.Search(f.Context(), tracker.Query{}, "")
		f.must(err)
		want := map[string][]string{"severity": {"Critical"}, "customfield_7": {"a", "b"}, "security": {"Embargoed"}}
		f.equal("a row's fields", page.Bugs[0].Fields, want)
		f.equal("a bug's fields", f.read("OCPBUGS-101").Fields, want)
	})
}

func TestADuplicateLinkCountsOnceTheBugIsClosed(t *testing.T) {
	onBoth(t, func(f *fixture) {
		original, _ := f.file()
		n, id := f.file()
		f.bob.LinkDuplicate(n, original)
		f.equal("while open", f.read(id).DuplicateOf, "")
		f.bob.Close(n, standin.Duplicate)
		f.equal("once closed", f.read(id).DuplicateOf, "OCPBUGS-101")
	})
}

func TestABugClosedWithoutAResolutionHasATime(t *testing.T) {
	f := start(t, jirasite.DataCenter)
	_, id := f.file()
	f.answer("GET issue/{id}", 200, `{"id":"`+id+`","fields":{"updated":"2026-02-09T00:00:00.000+0000","resolutiondate":null,
		"status":{"name":"Closed","statusCategory":{"key":"done"}}},
		"changelog":{"total":1,"histories":[{"created":"2026-02-01T12:00:00.000+0200","items":[{"field":"status","toString":"Closed"}]}]}}`)
	f.equal("closed at", f.read(id).ClosedAt, time.Date(2026, time.February, 1, 10, 0, 0, 0, time.UTC))
}

func TestWebLinksReadAsComments(t *testing.T) {
	onBoth(t, func(f *fixture) {
		n := f.alice.File(standin.Bug{Title: "Stuck", Links: []standin.Link{{Title: "imported", URL: "https://files.example/old"}}})
		f.bob.AddLink(n, "must-gather]\n/duplicate A-1 {code}", "https://files.example/a b|c.tar")
		var got []string
		for _, c := range f.read("OCPBUGS-101").Comments {
			got = append(got, c.Author.Name+": "+c.Body)
		}
		f.equal("comments", got, []string{": [imported|https://files.example/old]", "bob: [must-gather) /duplicate A-1 (code)|https://files.example/a%20b%7Cc.tar]"})
	})
}

func TestLinksThatAreNotPeoplesAreLeftOut(t *testing.T) {
	for status, body := range map[int]string{
		200: `[{"id":1,"application":{"type":"com.atlassian.confluence"},"object":{"url":"https://wiki.example","title":"Page"}}]`,
		403: `{"errorMessages":["Issue linking is disabled."]}`,
	} {
		f := start(t, jirasite.Cloud)
		_, id := f.file()
		f.answer("GET issue/{id}/remotelink", status, body)
		f.equal("comments", len(f.read(id).Comments), 0)
	}
}

func TestAppsAreBots(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n, id := f.file()
	f.world.Robot("automation").Comment(n, "Moved to the next sprint.")
	b := f.read(id)
	f.equal("reporter and commenter", []bool{b.Reporter.Bot, b.Comments[0].Author.Bot}, []bool{false, true})
}

func TestTheTokenDoesNotFollowAnAttachmentToItsHost(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n, id := f.file()
	f.alice.Attach(n, "a.tar", nil)
	media := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "data", r.Header.Get("Authorization"))
	}))
	defer media.Close()
	f.handle("GET attachment/content/{id}", http.RedirectHandler(media.URL, http.StatusSeeOther).ServeHTTP)
	f.equal("content", f.download(f.read(id)), "data")
}
