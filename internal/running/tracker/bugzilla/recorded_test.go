package bugzilla_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestRecordedRedHatBug(t *testing.T) {
	f := setUp(t, redHat)
	f.Project.Bugzilla.Products = []string{"Security Response"}
	f.Project.Stale.Exempt = append(f.Project.Stale.Exempt,
		config.Rule{Field: "alias"}, config.Rule{Field: "target_release"}, config.Rule{Field: "cf_pm_score"}, config.Rule{Field: "cf_embargoed"})
	comments := f.recording("bugzilla-redhat/rest-comments.json")
	f.Answer("GET /bug/2293325", http.StatusOK, f.recording("bugzilla-redhat/rest-bug.json"))
	f.Answer("GET /comment", http.StatusOK, comments)
	f.Answer("GET /attachment", http.StatusOK, `{"bugs": {"2293325": []}}`)
	f.Answer("GET /history", http.StatusOK, `{"bugs": [{"history": []}]}`)

	filed := at("2024-06-14T13:37:31Z")
	f.Equal("bug", f.read("2293325"), &bug.Bug{Summary: bug.Summary{
		ID: "2293325", Key: "2293325", URL: *f.API + "/show_bug.cgi?id=2293325",
		Title: "CVE-2024-0126 curl: Foo", Description: "test",
		Component: "vulnerability-draft", Components: []string{"vulnerability-draft"},
		Reporter: bug.User{ID: "user2@example.com", Name: "Person 2"}, Assignee: bug.User{ID: "user1@example.com", Name: "Person 1"},
		Created: filed, Updated: filed, Status: "NEW", Priority: "low", Keywords: []string{"Security"},
		Fields: map[string][]string{"severity": {"low"}, "alias": {"CVE-2024-0126"}, "cf_pm_score": {"0"}},
	}})

	// The recording has only a description, so a later place shows it as a comment.
	f.Answer("GET /comment", http.StatusOK, strings.Replace(comments, `"count": 0`, `"count": 1`, 1))
	f.Equal("comments", f.read("2293325").Comments, []bug.Comment{{
		ID: "18019930", URL: *f.API + "/show_bug.cgi?id=2293325#c1", Author: person("user1"), Created: filed, Body: "test",
	}})
}

func TestRecordedRedHatUpdate(t *testing.T) {
	const replaced = `{"flaws": ["28a8e7a5-3067-43eb-9974-c042d4a84191"]}`
	f := setUp(t, redHat)
	answer := f.recording("bugzilla-redhat/rest-update.json")
	var answered atomic.Bool
	f.Intercept("PUT /bug", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if !answered.Swap(true) {
			_, _ = io.WriteString(w, answer)
			w = httptest.NewRecorder()
		}
		site.ServeHTTP(w, r)
	})
	f.Must(f.connect().AddKeyword(f.Context(), id, stale))
	f.Equal("the whiteboard that the answer says was replaced", f.whiteboard(), replaced+" "+stale)
}

func TestRecordedRedHatError(t *testing.T) {
	f := setUp(t, redHat)
	f.Answer("GET /user", http.StatusUnauthorized, f.recording("bugzilla-redhat/rest-error-401.json"))
	_, err := f.connect().Permitted(f.Context(), id, person("bob"))
	f.Fails(err, nil, `error 505: Logged-out users cannot use the "match" argument`)
}

func TestRecordedMozillaHistory(t *testing.T) {
	f := setUp(t, mozilla)
	f.alice.Close(number, standin.Fixed)
	f.Project.Bugzilla.Whiteboard = []string{"PR1", "PDT+"}
	f.Answer("GET /history", http.StatusOK, f.recording("bugzilla-bmo/rest-history.json"))
	b := f.read(id)
	f.Equal("history", b.History, []bug.Change{
		{At: at("1999-08-23T23:38:43Z"), By: person("user1"), Field: bug.Priority, From: "P3", To: "P1"},
		{At: at("1999-08-23T23:38:43Z"), By: person("user1"), Field: bug.Assignee, From: "user2@example.com", To: "user3@example.com"},
		{At: at("1999-08-29T17:43:15Z"), By: person("user4"), Field: bug.Status, From: "NEW", To: "ASSIGNED"},
		{At: at("1999-09-03T20:14:08Z"), By: person("user5"), Field: bug.Keyword, To: "PR1"},
		{At: at("1999-11-04T01:18:13Z"), By: person("user7"), Field: bug.Keyword, To: "PDT+"},
		{At: at("1999-11-04T19:50:21Z"), By: person("user4"), Field: bug.Status, From: "ASSIGNED", To: "RESOLVED"},
		{At: at("1999-11-09T22:56:50Z"), By: person("user9"), Field: bug.Status, From: "RESOLVED", To: "VERIFIED"},
	})
	f.Equal("closed when it was resolved, not verified", b.ClosedAt, at("1999-11-04T19:50:21Z"))
}

func TestRecordedMozillaAttachments(t *testing.T) {
	f := setUp(t, mozilla)
	recorded := strings.Replace(f.recording("bugzilla-bmo/rest-attachments.json"), `"12345"`, `"`+id+`"`, 1)
	f.Answer("GET /attachment", http.StatusOK, recorded)
	f.Equal("obsolete attachments", f.read(id).Attachments, []bug.Attachment{})
	_, err := f.connect().Open(f.Context(), id, bug.Attachment{ID: "8665038"})
	f.Fails(err, tracker.ErrGone, "no such attachment")

	f.Answer("GET /attachment", http.StatusOK, strings.Replace(recorded, `"is_obsolete": 1`, `"is_obsolete": 0`, 1))
	f.Equal("attachments", f.read(id).Attachments, []bug.Attachment{{
		ID: "8665038", Name: "Bug-12345---Some-patch.patch", Size: 23, Author: person("user1"),
		Created: at("2015-09-23T18:35:48Z"), URL: *f.API + "/rest/bug/attachment/8665038",
	}})
	content, err := f.download()
	f.Must(err)
	f.Equal("content", content, "sample attachment text\n")
}
