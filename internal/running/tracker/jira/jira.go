// Package jira is the tracker for Jira Cloud and Data Center, through version 2
// of their REST API, whose text is wiki markup.
//
// Requests go through go-jira's client with types of our own: its typed calls
// lack comment properties and paging, and send empty objects that Jira rejects.
package jira

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	gojira "github.com/andygrunwald/go-jira"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// commentLimit is half of Jira's default, which counts UTF-16 units: a character
// can take two.
const commentLimit = 32767 / 2

// A Tracker is one project's view of a Jira site. It is safe for concurrent use.
type Tracker struct {
	project *config.Project
	// site is where people browse, and api where requests go. Neither ends in a slash.
	site, api string
	scope     string
	client    *gojira.Client
	stranger  *http.Client

	self   memo[bug.User]
	cloud  memo[bool]
	fields memo[fieldIDs]
}

var _ tracker.Tracker = (*Tracker)(nil)

// New returns the tracker of a Jira project, without making a request. The
// files client, which may be nil, follows redirects that leave the site.
func New(p *config.Project, secrets config.Secrets, files *http.Client, pause *rest.Pause) (*Tracker, error) {
	j := p.Jira
	t := &Tracker{project: p, site: strings.TrimRight(j.URL, "/"), api: strings.TrimRight(j.APIURL, "/"), scope: withoutOrder(j.JQL)}
	if t.api == "" {
		t.api = t.site
	}
	token := strings.TrimSpace(secrets(j.TokenEnv))
	switch {
	case token == "":
		return nil, fmt.Errorf("there is no Jira token; set %s", j.TokenEnv)
	case t.scope == "":
		return nil, errors.New(`there is no scope; set jira.jql, for example to "project = OCPBUGS"`)
	}
	client, err := rest.NewClient(rest.Options{
		URL: t.api, Secrets: []string{token}, Files: files, Authorize: authorize(j.Email, token), Pause: pause,
	})
	if err == nil {
		t.client, err = gojira.NewClient(client, t.api)
	}
	if err == nil {
		t.stranger, err = newStranger(t.site, pause)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// authorize stands in for go-jira's transports, which sign requests to any host.
func authorize(email, token string) func(*http.Request) error {
	return func(r *http.Request) error {
		if email != "" {
			r.SetBasicAuth(email, token)
		} else {
			r.Header.Set("Authorization", "Bearer "+token)
		}
		return nil
	}
}

// Capabilities implements tracker.Reader.
func (t *Tracker) Capabilities() bug.Capabilities {
	return bug.Capabilities{Syntax: bug.Wiki, CommentLimit: commentLimit, EditComments: true, Priority: true}
}

func (t *Tracker) isCloud(ctx context.Context) (bool, error) {
	return t.cloud.get(func() (bool, error) {
		var info struct {
			DeploymentType string `json:"deploymentType"`
		}
		err := t.get(ctx, "serverInfo", nil, &info)
		if hasStatus(err, http.StatusNotFound) {
			err = errors.New("there is no Jira at " + t.api + "; check the project's URL")
		}
		return info.DeploymentType == "Cloud", err
	})
}

// A memo remembers the first answer to a question. Unlike sync.OnceValues, it
// asks again after a failure.
type memo[T any] struct {
	answer atomic.Pointer[T]
}

func (m *memo[T]) get(ask func() (T, error)) (T, error) {
	if known := m.answer.Load(); known != nil {
		return *known, nil
	}
	answer, err := ask()
	if err == nil {
		m.answer.Store(&answer)
	}
	return answer, err
}
