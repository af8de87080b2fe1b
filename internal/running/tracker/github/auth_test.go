package github_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker/github"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestSettingsThatCannotWork(t *testing.T) {
	for want, g := range map[string]config.GitHub{
		"github.repos is empty":       {},
		"as owner/name":               {Repos: []string{"https://github.com/a/b"}},
		"GITHUB_TOKEN is not set":     {Repos: []string{"a/b"}},
		"GITHUB_APP_KEY holds no":     {Repos: []string{"a/b"}, AppID: 1},
		"github.url must look like":   {Repos: []string{"a/b"}, URL: "github.com"},
		"github.apiUrl: the tracker'": {Repos: []string{"a/b"}, APIURL: "api.github.com", TokenEnv: "SET"},
	} {
		p := config.NewGitHubProject("okd", g)
		_, err := github.New(&p, func(name string) string { return map[string]string{"SET": "token"}[name] }, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", g, err, want)
		}
	}
}

func TestSecretsAsPeoplePasteThem(t *testing.T) {
	for flavor, paste := range map[string]func(string) string{
		"github":     func(token string) string { return " " + token + "\r\n" },
		"github-app": func(key string) string { return strings.ReplaceAll(key, "\n", `\n`) },
	} {
		f := setUp(t, flavor)
		for name, secret := range f.Secrets {
			f.Secrets[name] = paste(secret)
		}
		f.Equal("title", f.read().Title, "The update is stuck")
	}
}

func TestInstallationTokensAreKeptUntilTheyNearlyExpire(t *testing.T) {
	for life, want := range map[time.Duration]int32{time.Hour: 1, time.Minute: 3} {
		f := setUp(t, "github-app")
		var minted atomic.Int32
		f.Intercept("POST /access_tokens", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			minted.Add(1)
			fmt.Fprintf(w, `{"token": "stand-in-installation-token", "expires_at": %q}`, time.Now().Add(life).Format(time.RFC3339))
		})
		tr := f.connect()
		for range 3 {
			f.Must(tr.AddKeyword(f.Context(), f.id, "a"))
		}
		f.Equal(fmt.Sprint("tokens that last ", life), minted.Load(), want)
	}
}

func TestAnAppThatCannotSignInIsNoVerdictOnABug(t *testing.T) {
	f := setUp(t, "github-app")
	f.Project.GitHub.Repos = []string{"example/elsewhere"}
	f.Fails(f.connect().AddKeyword(f.Context(), "example/elsewhere#1", "a"), nil, "install it on example/elsewhere")

	f = setUp(t, "github-app")
	f.Answer("POST /access_tokens", http.StatusForbidden, `{"message": "This installation has been suspended"}`)
	_, err := f.connect().Bug(f.Context(), f.id)
	f.Fails(err, nil, "suspended")
}

func TestTheTokenFollowsNoRedirectToAnotherHost(t *testing.T) {
	f := setUp(t, "github")
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another host got a request, with the credentials %q", r.Header.Get("Authorization"))
	}))
	defer other.Close()
	f.Answer("GET /issues/", http.StatusMovedPermanently, "", "Location", other.URL)
	_, err := f.connect().Bug(f.Context(), f.id)
	f.Fails(err, nil, "not the tracker's address")
}

func TestRateLimits(t *testing.T) {
	exhausted := []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)}
	const secondary = `{"message": "You have exceeded a secondary rate limit."}`
	for _, c := range []struct {
		status  int
		body    string
		headers []string
		want    time.Duration
	}{
		{403, `{}`, exhausted, time.Hour},
		{429, `{}`, exhausted, time.Hour},
		{403, secondary, append([]string{"Retry-After", "1800"}, exhausted...), 30 * time.Minute},
		{403, secondary, nil, time.Minute},
		{429, `{}`, nil, time.Minute},
		// The last request that is allowed succeeds, and the next is never sent.
		{201, `{}`, exhausted, time.Hour},
	} {
		f := setUp(t, "github")
		f.Answer("POST /comments", c.status, c.body, c.headers...)
		tr := f.connect()
		_ = tr.AddComment(f.Context(), f.id, bug.Draft{Body: "First."})
		err := tr.AddComment(f.Context(), f.id, bug.Draft{Body: "Second."})
		f.Fails(err, nil, "limiting requests")
		if busy, ok := errors.AsType[*rest.BusyError](err); !ok || busy.Wait > c.want || busy.Wait < c.want*3/4 {
			t.Errorf("%d %s %q: got %v, want a wait of %s", c.status, c.body, c.headers, err, c.want)
		}
	}
}

func TestDiagnoseFindsEachMistake(t *testing.T) {
	const repo = `{"full_name": "example/bugs", "has_issues": true, `
	inRepo := func(body string) func(*fixture) {
		return func(f *fixture) {
			f.Intercept("GET /repos/", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
				if r.URL.Path == "/repos/example/bugs" {
					fmt.Fprint(w, body)
				} else {
					site.ServeHTTP(w, r)
				}
			})
		}
	}
	for _, c := range []struct {
		flavor, want string
		mistake      func(*fixture)
	}{
		{"github-app", "401", func(f *fixture) { f.Project.GitHub.AppID++ }},
		{"github", "404", func(f *fixture) { f.Project.GitHub.Repos = []string{"example/typo"} }},
		{"github", "it is now example/renamed", inRepo(`{"full_name": "example/renamed"}`)},
		{"github", "switched off", inRepo(`{"full_name": "example/bugs"}`)},
		{"github", "archived", inRepo(repo + `"archived": true}`)},
		{"github", "cannot label", inRepo(repo + `"permissions": {"pull": true}}`)},
		{"github", "the token cannot write", func(f *fixture) {
			f.Answer("POST /labels", 403, `{"message": "Resource not accessible by personal access token"}`)
		}},
		{"github", "roles cannot be read", func(f *fixture) { f.Answer("GET /permission", 403, "{}") }},
		{"github", `commands.role is "owner"`, func(f *fixture) { f.Project.Commands.Role = "owner" }},
		{"github", "do not exist: P0", func(f *fixture) { f.Project.Priorities = []string{"P0"} }},
		{"github", "no such field", func(f *fixture) { f.Project.Stale.Exempt = []config.Rule{{Field: "severity"}} }},
		{"github-app", "may only read", func(f *fixture) {
			f.Answer("GET /bugs/installation", 200, `{"id": 77, "permissions": {"issues": "read"}}`)
		}},
	} {
		f := setUp(t, c.flavor)
		f.Project.GitHub.Repos = f.Project.GitHub.Repos[:1]
		c.mistake(f)
		f.Diagnoses(f.connect(), c.want)
	}
}
