package github_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/githubsite"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestRecordedIssuesAndComments(t *testing.T) {
	const description = "It looks like you accidently spelled 'commit' with two 't's." //nolint:misspell // As recorded.
	filed := time.Date(2019, time.May, 15, 15, 20, 18, 0, time.UTC)
	commented := filed.Add(3 * time.Second)
	cases := map[string]struct {
		description string
		updated     time.Time
		comments    []bug.Comment
	}{
		"webhook-issues-opened.json":            {description, filed, nil},
		"webhook-issues-opened-empty-body.json": {"", filed, nil},
		"webhook-issues-labeled.json":           {description, filed, nil},
		"webhook-issue-comment-created.json": {description, commented, []bug.Comment{
			{
				ID: "492700400", URL: "https://github.com/Codertocat/Hello-World/issues/1#issuecomment-492700400",
				Author: person("Codertocat"), Created: commented, Body: "You are totally right! I'll get this fixed right away.",
			},
		}},
	}
	dir := sharedtest.Path(t, "contracts/payloads/github")
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, "github")
			data, err := os.ReadFile(filepath.Join(dir, name))
			f.Must(err)
			var payload struct{ Issue, Comment, Repository json.RawMessage }
			f.Must(json.Unmarshal(data, &payload))
			f.Answer("GET /Hello-World", http.StatusOK, string(payload.Repository))
			f.Answer("GET /issues/1", http.StatusOK, string(payload.Issue))
			f.Answer("GET /comments", http.StatusOK, fmt.Sprintf("[%s]", []byte(payload.Comment)))
			f.Answer("GET /events", http.StatusOK, "[]")
			f.Project.GitHub.Repos, f.id = []string{"Codertocat/Hello-World"}, "codertocat/hello-world#1"
			f.Project.Stale.Exempt = []config.Rule{{Field: "Milestone"}, {Field: "author_association"}}

			f.Equal("issue", f.read(), &bug.Bug{Comments: c.comments, Summary: bug.Summary{
				ID: "Codertocat/Hello-World#1", Key: "Codertocat/Hello-World#1", URL: "https://github.com/Codertocat/Hello-World/issues/1",
				Title: "Spelling error in the README file", Description: c.description, Status: "open", Keywords: []string{"bug"},
				Reporter: person("Codertocat"), Assignee: person("Codertocat"), Created: filed, Updated: c.updated,
				FixVersions: []string{"v1.0"},
				Fields:      map[string][]string{"Milestone": {"v1.0"}, "author_association": {"OWNER"}},
			}})
		})
	}
}

func TestName(t *testing.T) {
	f := setUp(t, "github")
	f.Project.GitHub.URL, f.Project.GitHub.Repos = "https://github.com/", []string{"okd-project/OKD"}
	tr := f.connect()
	for _, c := range []struct{ text, from, want string }{
		{"#12", "a/b#1", "a/b#12"},
		{" GH-12 ", "a/b#1", "a/b#12"},
		{"12", "", "okd-project/OKD#12"},
		{"OKD-Project/okd#12", "", "okd-project/OKD#12"},
		{"a/.github#3", "", "a/.github#3"},
		{"https://www.github.com/a/b/issues/12/?x=1#issuecomment-5", "", "a/b#12"},
		{"github.com/a/b/issues/12", "", "a/b#12"},
		{"https://redirect.github.com/a/b/issues/12", "", "a/b#12"},
		{"https://github.com/a/b/pull/12", "", ""},
		{"https://github.com.example/a/b/issues/12", "", ""},
		{"https://github.com@example.com/a/b/issues/12", "", ""},
		{"a/..#1", "", ""},
		{"#0", "a/b#1", ""},
		{"#99999999999999999999", "a/b#1", ""},
	} {
		if got, ok := tr.Name(c.text, c.from); got != c.want || ok != (c.want != "") {
			t.Errorf("Name(%q, %q) = %q, %v; want %q", c.text, c.from, got, ok, c.want)
		}
	}
	f.Project.GitHub.Repos = []string{"a/b", "c/d"}
	if got, ok := f.connect().Name("12", ""); ok {
		t.Errorf("with two repositories, 12 names %q", got)
	}
}

func TestAPullRequestIsNoBug(t *testing.T) {
	f := setUp(t, "github")
	_, err := f.connect().Bug(f.Context(), fmt.Sprintf("%s#%d", githubsite.Public, githubsite.PullRequest))
	f.Fails(err, tracker.ErrGone, "is a pull request")
}

func TestAPrivateRepositoryIsAnAudience(t *testing.T) {
	f := setUp(t, "github-app")
	f.Equal("public", f.read().Audience, bug.Open)
	f.alice.Restrict(f.number, "staff")
	b := f.read()
	f.Equal("the transferred issue's ID", b.ID, githubsite.Private+"#101")
	f.Equal("private", b.Audience, bug.Audience("repository:"+githubsite.Private))
	f.Equal("private, in a search", f.SearchAll(f.connect(), tracker.Query{})[0].Audience, b.Audience)
}

func TestAutomatedAccounts(t *testing.T) {
	f := setUp(t, "github-app")
	f.World.Robot("ci").Comment(f.number, "Passed.")
	f.Must(f.connect().AddComment(f.Context(), f.id, bug.Draft{Marker: "m", Body: "Hello."}))
	self, err := f.connect().Self(f.Context())
	f.Must(err)
	comments := f.read().Comments
	f.Equal("authors", []bug.User{comments[0].Author, comments[1].Author}, []bug.User{{ID: "ci[bot]", Name: "ci[bot]", Bot: true}, self})
}

func TestPriorityLabelsInHistory(t *testing.T) {
	const high, normal, low = "priority/high", "priority/normal", "priority/low"
	change := func(by, from, to string) bug.Change {
		return bug.Change{Field: bug.Priority, By: person(by), From: from, To: to}
	}
	for name, c := range map[string]struct {
		story    func(w *standin.World, alice, bob standin.Person, n int)
		want     []bug.Change
		priority string
	}{
		"add, then remove": {func(_ *standin.World, alice, _ standin.Person, n int) {
			alice.AddKeyword(n, low)
			alice.RemoveKeyword(n, high)
		}, []bug.Change{change("alice", high, low)}, low},
		"remove, then add": {func(_ *standin.World, alice, _ standin.Person, n int) {
			alice.RemoveKeyword(n, high)
			alice.AddKeyword(n, "Priority/Low")
		}, []bug.Change{change("alice", high, low)}, low},
		"two people": {func(_ *standin.World, alice, bob standin.Person, n int) {
			alice.RemoveKeyword(n, high)
			bob.AddKeyword(n, low)
		}, []bug.Change{change("alice", high, ""), change("bob", "", low)}, low},
		"a day apart": {func(w *standin.World, alice, _ standin.Person, n int) {
			alice.RemoveKeyword(n, high)
			w.Advance(24 * time.Hour)
			alice.AddKeyword(n, low)
		}, []bug.Change{change("alice", high, ""), change("alice", "", low)}, low},
		"hidden by a higher label": {func(_ *standin.World, alice, bob standin.Person, n int) {
			alice.RemoveKeyword(n, high)
			alice.AddKeyword(n, normal)
			bob.AddKeyword(n, low)
		}, []bug.Change{change("alice", high, normal), change("bob", normal, normal)}, normal},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, "github")
			n := f.alice.File(standin.Bug{Title: "Stuck", Keywords: []string{high, "kind/bug"}})
			c.story(f.World, f.alice, f.World.Person("bob"), n)
			f.id = f.ID(n)
			b := f.read()
			f.Equal("history", b.History, c.want, cmpopts.IgnoreFields(bug.Change{}, "At"))
			f.Equal("priority", b.Priority, c.priority)
			f.Equal("keywords", b.Keywords, []string{"kind/bug"})
		})
	}
}

func TestAnOriginalThatCannotBeRead(t *testing.T) {
	f := setUp(t, "github")
	f.alice.MarkDuplicate(f.number, f.alice.File(standin.Bug{Title: "Original"}))
	f.Answer("POST /graphql", http.StatusOK, `{"errors": [{"message": "Field 'duplicateOf' doesn't exist on type 'Issue'"}]}`)
	b := f.read()
	f.Equal("resolution and original", []string{b.Resolution, b.DuplicateOf}, []string{"duplicate", ""})

	f.Answer("POST /graphql", http.StatusOK, `{"errors": [{"type": "RATE_LIMITED"}]}`)
	_, err := f.connect().Summary(f.Context(), f.id)
	f.Fails(err, nil, "limiting requests")
}

func TestEnterprisePaths(t *testing.T) {
	f := setUp(t, "github")
	original := f.alice.File(standin.Bug{Title: "Original"})
	f.alice.MarkDuplicate(f.number, original)
	f.Intercept("GET /api/v3/", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		http.StripPrefix("/api/v3", site).ServeHTTP(w, r)
	})
	f.Intercept("POST /api/graphql", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		http.StripPrefix("/api", site).ServeHTTP(w, r)
	})
	f.Project.GitHub.APIURL += "/api/v3"
	f.Equal("original", f.read().DuplicateOf, f.Key(original))
}

func TestRoles(t *testing.T) {
	for _, c := range []struct {
		needed, level string
		status        int
		want          bool
	}{
		{"triage", `{"permission": "read", "user": {"role_name": "triage"}}`, 200, true},
		{"triage", `{"permission": "read", "user": {"role_name": "read"}}`, 200, false},
		{"triage", `{"permission": "read", "user": {"role_name": "custom", "permissions": {"triage": true, "push": false}}}`, 200, true},
		{"Write", `{"permission": "read", "user": {"role_name": "triage"}}`, 200, false},
		{"write", `{"permission": "write", "user": {"role_name": "custom"}}`, 200, true},
		{"maintain", `{"permission": "write", "user": {"role_name": "maintain"}}`, 200, true},
		{"read", `{"permission": "none", "user": null}`, 200, false},
		{"read", `{"message": "nobody is not a user"}`, 404, false},
	} {
		f := setUp(t, "github")
		f.Project.Commands.Role = c.needed
		f.Answer("GET /permission", c.status, c.level)
		got, err := f.connect().Permitted(f.Context(), f.id, person("bob"))
		f.Must(err)
		f.Equal(c.needed+" given "+c.level, got, c.want)
	}
}
