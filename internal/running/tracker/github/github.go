// Package github reads and changes GitHub issues, with a token or as an App.
//
// An issue is thinner than a bug elsewhere. Its keywords, priority and component
// are all labels, its only restriction is a private repository, and its files are
// links in its text.
package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// pageSize is the most that GitHub puts on a page.
const pageSize = 100

// A Tracker is one project's repositories. It is safe for concurrent use.
type Tracker struct {
	project *config.Project
	site    *url.URL
	repos   []repo
	pause   *rest.Pause
	// app signs in as the App itself. It is nil with a token.
	app  *gh.Client
	self atomic.Pointer[bug.User]
}

var _ tracker.Tracker = (*Tracker)(nil)

// A repo is a repository, with the client that has the right to read it.
type repo struct {
	owner, name string
	api         *gh.Client
}

func (r repo) String() string { return r.owner + "/" + r.name }

// New returns the tracker of a GitHub project, without making a request.
func New(p *config.Project, secrets config.Secrets, pause *rest.Pause) (*Tracker, error) {
	site, err := url.Parse(strings.ToLower(strings.TrimRight(p.GitHub.URL, "/")))
	if err != nil || site.Host == "" {
		return nil, errors.New("github.url must look like https://github.com")
	}
	t := &Tracker{project: p, site: site, pause: pause}
	for _, name := range p.GitHub.Repos {
		m := repoPattern.FindStringSubmatch(name)
		if m == nil {
			return nil, fmt.Errorf("github.repos has %q; write each repository as owner/name", name)
		}
		t.repos = append(t.repos, repo{owner: m[1], name: m[2]})
	}
	if len(t.repos) == 0 {
		return nil, errors.New("github.repos is empty; list at least one repository, as owner/name")
	}
	signIn := t.useToken
	if p.GitHub.AppID != 0 {
		signIn = t.useApp
	}
	if err := signIn(secrets); err != nil {
		return nil, err
	}
	return t, nil
}

// newAPI returns a client that sends a bearer token to the API's host alone.
// The SDK's WithAuthToken would send it wherever a redirect leads.
func (t *Tracker) newAPI(token func(context.Context) (string, error), secrets ...string) (*gh.Client, error) {
	client, err := rest.NewClient(rest.Options{
		URL:       t.project.GitHub.APIURL,
		Secrets:   secrets,
		Throttled: throttled,
		Pause:     t.pause,
		Authorize: func(req *http.Request) error {
			bearer, err := token(req.Context())
			req.Header.Set("Authorization", "Bearer "+bearer)
			return err
		},
	})
	if err != nil {
		return nil, fmt.Errorf("github.apiUrl: %w", err)
	}
	api := gh.NewClient(client)
	api.BaseURL, err = url.Parse(strings.TrimRight(t.project.GitHub.APIURL, "/") + "/")
	return api, err
}

// call makes a request that the SDK has no method for.
func call(ctx context.Context, api *gh.Client, method, path string, body, answer any) error {
	req, err := api.NewRequest(method, path, body)
	if err != nil {
		return err
	}
	_, err = api.Do(ctx, req, answer)
	return err
}

// get reads into a type of our own, where the SDK's lacks a field.
func get(ctx context.Context, api *gh.Client, path string, answer any) (*gh.Response, error) {
	req, err := api.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	return api.Do(ctx, req, answer)
}

// repo finds a repository, and reports whether it is in scope. One that is not
// borrows the first one's client, which can read at least what is public.
func (t *Tracker) repo(owner, name string) (repo, bool) {
	i := slices.IndexFunc(t.repos, func(r repo) bool {
		return strings.EqualFold(r.owner, owner) && strings.EqualFold(r.name, name)
	})
	if i < 0 {
		return repo{owner, name, t.repos[0].api}, false
	}
	return t.repos[i], true
}

// Capabilities implements tracker.Reader.
func (t *Tracker) Capabilities() bug.Capabilities {
	return bug.Capabilities{
		Syntax:       bug.Markdown,
		CommentLimit: commentLimit,
		EditComments: true,
		Priority:     len(t.project.Priorities) > 0,

		NewComponentLimit: labelLimit - utf8.RuneCountInString(t.project.GitHub.ComponentLabel),
	}
}

// Self implements tracker.Reader.
func (t *Tracker) Self(ctx context.Context) (bug.User, error) {
	if self := t.self.Load(); self != nil {
		return *self, nil
	}
	self, err := t.whoAmI(ctx)
	if err != nil {
		return bug.User{}, fmt.Errorf("signing in to GitHub: %w", explain(err))
	}
	t.self.Store(&self)
	return self, nil
}

func (t *Tracker) whoAmI(ctx context.Context) (bug.User, error) {
	if t.app == nil {
		u, _, err := t.repos[0].api.Users.Get(ctx, "")
		return user(u), err
	}
	app, _, err := t.app.Apps.Get(ctx, "")
	login := app.GetSlug() + "[bot]"
	return bug.User{ID: login, Name: login, Bot: true}, err
}

// user leaves out the profile's name, which issues and comments do not carry.
func user(u *gh.User) bug.User {
	return bug.User{ID: u.GetLogin(), Name: u.GetLogin(), Bot: u.GetType() == "Bot"}
}

// allPages reads a list to its end.
func allPages[T any](page func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var all []T
	for number := 1; number != 0; {
		items, resp, err := page(gh.ListOptions{Page: number, PerPage: pageSize})
		if err != nil {
			return nil, err
		}
		all, number = append(all, items...), resp.NextPage
	}
	return all, nil
}
