package jirasite

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/contract"
)

// The errata must not loosen the spec until nothing can break it.
func TestTheSpecCatchesMistakes(t *testing.T) {
	spec, err := contract.Load(filepath.Join(sharedtest.Path(t, "contracts/specs"), specFile), errata)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ request, body, answer, complaint string }{
		{"GET issue/1?fields=summary", "", `{"id":"1","fields":{"assignee":null}}`, ""},
		{"GET issue/1/worklogs", "", `{}`, "no such path"},
		{"PATCH issue/1", "", `{}`, "no such method"},
		{"GET search/jql?startAt=50", "", `{}`, `no query parameter "startAt"`},
		{"GET search/jql?maxResults=all", "", `{}`, "maxResults"},
		{"GET user/groups", "", `[]`, "accountId"},
		{"POST issueLink", `{"type":{"name":"Duplicate"}}`, "", "inwardIssue"},
		{"POST issue/1/comment", `{"body":"a","visibility":{"type":""}}`, `{}`, "visibility"},
		{"POST issue/1/comment", `{"body":"a"}`, `{}`, "status is not supported"},
		{"GET search/jql", "", `{"total":3}`, "total"},
		{"GET issue/1", "", `{"id":1}`, "must be a string"},
		{"GET issue/1/comment", "", `{"comments":[{"created":"2026-03-25T11:29:26Z"}]}`, "created"},
	} {
		complaint := ""
		site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write([]byte(c.answer))
		})
		method, path, _ := strings.Cut(c.request, " ")
		r := httptest.NewRequest(method, "/rest/api/2/"+path, strings.NewReader(c.body))
		r.Header.Set("Content-Type", "application/json")
		spec.Check(site, "", nil, func(err error) { _, complaint, _ = strings.Cut(err.Error(), "spec: ") }).ServeHTTP(httptest.NewRecorder(), r)
		if !strings.Contains(complaint, c.complaint) || (c.complaint == "") != (complaint == "") {
			t.Errorf("%s: got the complaint %q, want %q", c.request, complaint, c.complaint)
		}
	}
}

// The client's tests prove something only while the site sets these traps.
func TestCloudSetsItsTraps(t *testing.T) {
	w := standin.NewWorld(time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC))
	w.Person("alice").File(standin.Bug{Title: "Stuck"})
	site := New(w, "http://jira.example", Cloud)
	for _, c := range []struct {
		path, token string
		status      int
		body        string
	}{
		{"search?jql=project=OCPBUGS", token, 410, "removed"},
		{"search/jql", token, 400, "JQL"},
		{"search/jql?jql=project=OCPBUGS", token, 200, `"issues":[{"id":"10101"}]`},
		{"search/jql?jql=project=OCPBUGS", "expired", 200, `"issues":[]`},
		{"search/jql?jql=updated>=%222026-03-02+08:00%22", token, 200, `"issues":[]`},
		{"issue/OCPBUGS-101", "expired", 404, "does not exist"},
		{"attachment/content/1", token, 303, ""},
	} {
		r, got := httptest.NewRequest(http.MethodGet, "/rest/api/2/"+c.path, nil), httptest.NewRecorder()
		r.SetBasicAuth(email, c.token)
		site.ServeHTTP(got, r)
		if got.Code != c.status || !strings.Contains(got.Body.String(), c.body) {
			t.Errorf("%s: got %d %s", c.path, got.Code, got.Body)
		}
	}
}
