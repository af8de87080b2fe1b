// Package githubsite serves a standin.World as GitHub does, with the habits that
// trip clients: pull requests among the issues, transfers that redirect, triagers
// who look like readers, and a reason for closing that is ignored on a closed issue.
//
// What GitHub lacks takes its usual substitute. A restricted bug is in a private
// repository, a file is a link, and a priority, a posted fix and a request for
// information are labels. Restricted comments and files are not served.
package githubsite

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

// The site's repositories. A bug keeps its number when it goes from one to another.
const (
	Public    = "example/bugs"
	Private   = "example/restricted"
	Elsewhere = "example/elsewhere"
)

// PullRequest is the number of the pull request that every repository has.
const PullRequest = 7

var (
	repos      = []string{Public, Private, Elsewhere}
	priorities = []string{"priority/critical", "priority/high", "priority/normal", "priority/low"}
)

// A Site is GitHub's website and its API at one address.
type Site struct {
	world *standin.World
	url   string
	app   bool
	mux   *http.ServeMux
}

var _ standin.Facade = (*Site)(nil)

// An Auth is a way for the bot to sign in.
type Auth int

// The ways to sign in.
const (
	Token Auth = iota
	App
)

// New returns the site that is served at url.
func New(w *standin.World, url string, a Auth) *Site {
	s := &Site{world: w, url: url, app: a == App, mux: http.NewServeMux()}
	const repo, issue = "/repos/{owner}/{repo}", "/repos/{owner}/{repo}/issues/{number}"
	for pattern, h := range map[string]handler{
		"GET /app":                                   asApp(s.getApp),
		"GET " + repo + "/installation":              asApp(s.getInstallation),
		"POST /app/installations/{id}/access_tokens": asApp(s.mintToken),

		"GET /user":               s.signedIn(s.getUser),
		"GET /search/issues":      s.signedIn(s.search),
		"POST /graphql":           s.signedIn(s.graphQL),
		"GET " + repo:             s.inRepo(s.getRepo),
		"GET " + repo + "/labels": s.inRepo(s.listLabels),
		"GET " + repo + "/issues": s.inRepo(s.listIssues),
		"GET " + repo + "/collaborators/{login}/permission": s.inRepo(s.getPermission),
		"POST " + repo + "/labels":                          s.inRepo(refuseLabel),
		"PATCH " + repo + "/issues/comments/{id}":           s.inRepo(s.editComment),

		"GET " + issue:                       s.onIssue(s.getIssue),
		"PATCH " + issue:                     s.onIssue(s.editIssue),
		"GET " + issue + "/events":           s.onIssue(s.listEvents),
		"GET " + issue + "/comments":         s.onIssue(s.listComments),
		"POST " + issue + "/comments":        s.onIssue(s.addComment),
		"POST " + issue + "/labels":          s.onIssue(s.addLabels),
		"DELETE " + issue + "/labels/{name}": s.onIssue(s.removeLabel),

		"/": func(*http.Request) reply { return notFound },
	} {
		s.mux.Handle(pattern, h)
	}
	s.mux.HandleFunc("GET /user-attachments/files/{id}/{name}", s.download)
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Project implements standin.Facade.
func (s *Site) Project(name string) (config.Project, map[string]string) {
	p := config.NewGitHubProject(name, config.GitHub{URL: s.url, APIURL: s.url, Repos: []string{Public, Private}})
	p.Priorities = slices.Clone(priorities)
	if !s.app {
		return p, map[string]string{p.GitHub.TokenEnv: personalToken}
	}
	p.GitHub.AppID = appID
	return p, map[string]string{p.GitHub.PrivateKeyEnv: appKeyPEM()}
}

// Names implements standin.Facade.
func (s *Site) Names(number int) (id, key, url string) {
	b, _ := s.world.Find(number)
	id = fmt.Sprintf("%s#%d", home(b), number)
	return id, id, fmt.Sprintf("%s/%s/issues/%d", s.url, home(b), number)
}

// UserID implements standin.Facade.
func (s *Site) UserID(login string) string {
	if s.world.Account(login).Robot || (s.app && login == standin.Bot) {
		return login + "[bot]"
	}
	return login
}

// home returns the repository that a bug is in.
func home(b standin.Bug) string {
	switch {
	case b.Moved:
		return Elsewhere
	case b.Group != "":
		return Private
	}
	return Public
}

// An object is a JSON object. GitHub's are mostly links and nulls that the
// specification demands and no client reads.
type object map[string]any

type reply struct {
	status int
	body   any
	header http.Header
}

func ok(body any) reply { return reply{status: http.StatusOK, body: body} }

func failure(status int, message string) reply {
	return reply{status: status, body: object{"message": message, "documentation_url": "https://docs.github.com/rest"}}
}

var notFound = failure(http.StatusNotFound, "Not Found")

type handler func(*http.Request) reply

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := h(r)
	maps.Copy(w.Header(), answer.header)
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(answer.status)
	_ = json.NewEncoder(w).Encode(answer.body) // Only a client that has gone can make this fail.
}

func (s *Site) inRepo(h func(r *http.Request, repo string) reply) handler {
	return s.signedIn(func(r *http.Request) reply {
		repo := strings.ToLower(r.PathValue("owner") + "/" + r.PathValue("repo"))
		if !slices.Contains(repos, repo) {
			return notFound
		}
		return h(r, repo)
	})
}

func (s *Site) onIssue(h func(*http.Request, standin.Bug) reply) handler {
	return s.inRepo(func(r *http.Request, repo string) reply {
		number, _ := strconv.Atoi(r.PathValue("number"))
		b, filed := s.world.Find(number)
		switch {
		case number == PullRequest && r.Method == http.MethodGet:
			return h(r, s.pullRequest(repo))
		case !filed || b.Hidden:
			return notFound
		case b.Deleted:
			return failure(http.StatusGone, "This issue was deleted")
		case home(b) != repo:
			moved := failure(http.StatusMovedPermanently, "Moved Permanently")
			_, rest, _ := strings.Cut(r.URL.RequestURI(), "/issues/")
			moved.header = http.Header{"Location": {s.url + "/repos/" + home(b) + "/issues/" + rest}}
			return moved
		}
		return h(r, b)
	})
}
