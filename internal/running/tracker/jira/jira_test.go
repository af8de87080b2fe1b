package jira_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/running/tracker/jira"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/jirasite"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// The conformance suite in trackertest has what all trackers share. These tests
// have what is Jira's own, on a stand-in whose answers they can replace.

type fixture struct {
	*testing.T
	*jira.Tracker
	world      *standin.World
	site       *jirasite.Site
	alice, bob standin.Person
	project    config.Project
	secrets    map[string]string
	mux        *http.ServeMux
}

func start(t *testing.T, kind jirasite.Deployment) *fixture {
	w := standin.NewWorld(time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC))
	f := &fixture{T: t, world: w, alice: w.Person("alice"), bob: w.Person("bob"), mux: http.NewServeMux()}
	server := httptest.NewServer(f.mux)
	t.Cleanup(server.Close)
	f.site = jirasite.New(w, server.URL, kind)
	f.mux.Handle("/", f.site)
	f.project, f.secrets = f.site.Project("ocp")
	f.connect()
	return f
}

func onBoth(t *testing.T, story func(*fixture)) {
	for _, kind := range []jirasite.Deployment{jirasite.Cloud, jirasite.DataCenter} {
		t.Run(string(kind), func(t *testing.T) { story(start(t, kind)) })
	}
}

func (f *fixture) connect() {
	f.Helper()
	var err error
	f.Tracker, err = jira.New(&f.project, func(name string) string { return f.secrets[name] }, http.DefaultClient, nil)
	f.must(err)
}

// handle replaces the answer to a request such as "GET issue/{id}".
func (f *fixture) handle(request string, h http.HandlerFunc) {
	f.mux.Handle(strings.Replace(request, " ", " /rest/api/2/", 1), h)
}

func (f *fixture) answer(request string, status int, body string) {
	f.handle(request, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
}

// after calls act each time that the site has worked out its answer to a
// request, before that is sent.
func (f *fixture) after(request string, act func(*http.Request, http.Header)) {
	f.handle(request, func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		f.site.ServeHTTP(answer, r)
		act(r, answer.Header())
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	})
}

func (f *fixture) file() (number int, id string) {
	number = f.alice.File(standin.Bug{Title: "Stuck"})
	id, _, _ = f.site.Names(number)
	return number, id
}

func (f *fixture) read(name string) *bug.Bug {
	f.Helper()
	b, err := f.Bug(f.Context(), name)
	f.must(err)
	return b
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) equal(what string, got, want any) {
	f.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		f.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (f *fixture) fails(err error, saying string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), saying) {
		f.Errorf("got %v, want an error that says %q", err, saying)
	}
}

func TestNewSaysWhatIsMissing(t *testing.T) {
	for saying, j := range map[string]config.Jira{
		"set NO_TOKEN":        {URL: "https://jira.example", JQL: "project = A", TokenEnv: "NO_TOKEN"},
		"set jira.jql":        {URL: "https://jira.example", JQL: "ORDER BY created"},
		"start with https://": {URL: "jira.example", JQL: "project = A"},
	} {
		p := config.NewJiraProject("ocp", j)
		_, err := jira.New(&p, func(name string) string { return map[string]string{"JIRA_TOKEN": "t"}[name] }, nil, nil)
		(&fixture{T: t}).fails(err, saying)
	}
}

func TestASetUpAsPeopleTypeIt(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.project.Jira.URL += "/"
		f.project.Jira.JQL = "project = OCPBUGS AND summary !=\n x OR summary ~ \"in order by \\\"name\\\"\"\norder  by Rank DESC"
		f.secrets["JIRA_TOKEN"] += "\r\n"
		f.connect()
		n, id := f.file()
		_, _, url := f.site.Names(n)
		f.equal("URL", f.read(id).URL, url)
	})
}

func TestTheAPIMayBeElsewhereThanTheSite(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.mux.Handle("/ex/jira/cloud-id/", http.StripPrefix("/ex/jira/cloud-id", f.site))
		f.mux.Handle("/rest/", http.NotFoundHandler())
		f.mux.Handle("/secure/", http.NotFoundHandler())
		j := f.project.Jira
		j.URL, j.APIURL = "https://jira.example", j.URL+"/ex/jira/cloud-id"
		f.connect()
		n, id := f.file()
		f.alice.Attach(n, "a.tar", []byte("data"))
		b := f.read(id)
		f.equal("URL", b.URL, "https://jira.example/browse/OCPBUGS-101")
		f.equal("attachment", f.download(b), "data")
	})
}

func TestName(t *testing.T) {
	f := start(t, jirasite.Cloud)
	f.project.Jira.URL = "https://issues.example/jira"
	f.connect()
	const site = "https://issues.example/jira"
	for text, want := range map[string]string{
		"ocpbugs-12": "OCPBUGS-12",
		site + "/browse/OCPBUGS-12?focusedId=3#c":               "OCPBUGS-12",
		site + "/projects/OCPBUGS/issues/OCPBUGS-12":            "OCPBUGS-12",
		site + "/boards/7?selectedIssue=OCPBUGS-12":             "OCPBUGS-12",
		"[" + site + "/browse/OCPBUGS-12]":                      "OCPBUGS-12",
		"[OTHER-1|" + site + "/browse/OCPBUGS-12|smart-link]":   "OCPBUGS-12",
		"[" + site + "/browse/A-1|" + site + "/browse/A-1]":     "A-1",
		"https://issues.example/jira-test/browse/OCPBUGS-12":    "",
		"https://issues.example.evil.example/jira/browse/OCP-1": "",
		site + "/browse/OCPBUGS":                                "",
		"1817769":                                               "",
	} {
		got, ok := f.Name(text, "10101")
		f.equal(text, []any{got, ok}, []any{want, want != ""})
	}
	got, _ := f.Name("10101", "")
	f.equal("an ID on the command line", got, "10101")
}
