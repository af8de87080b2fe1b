package jira

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
)

// indexLag is how long after filing a bug may be missing from searches.
const indexLag = time.Minute

var errNotIndexed = errors.New("the bug is too new for Jira's search to tell whether it is in scope; try again in a minute")

// checkScope asks Jira whether the project's JQL matches an issue. The search
// index lags, so Cloud is asked to bring it up to date for this issue, and a
// miss on a new issue is not yet believed, unless someone has moved it.
func (t *Tracker) checkScope(ctx context.Context, is *issue, now time.Time) error {
	found, err := t.search(ctx, searchRequest{jql: "(" + t.scope + ") AND id = " + is.ID, fields: "id", reconcile: is.ID})
	switch {
	case err != nil:
		return wrap(err, "check the project's scope")
	case len(found.Issues) > 0:
		t.reached.Store(is.project(), nil)
		return nil
	case now.Sub(utc(is.Fields.Created)) < indexLag && is.Changelog.Histories.lastChange("project").IsZero():
		return errNotIndexed
	}
	return tracker.ErrOutOfScope
}

// project returns the key of the Jira project that the issue is in.
func (is *issue) project() string {
	key, _, _ := strings.Cut(is.Key, "-")
	return key
}

// hasOtherReaders reports whether people who can see the bugs in scope may be
// unable to see an issue, whatever its security level. Jira tells only an
// administrator who may browse a project, so one outside the scope counts as
// closed unless it shows the issue to anyone.
func (t *Tracker) hasOtherReaders(ctx context.Context, is *issue) (bool, error) {
	if reached, err := t.scopeReaches(ctx, is.project()); reached || err != nil {
		return false, err
	}
	public, err := t.isPublic(ctx, is.ID)
	return !public, wrap(err, "ask %s whether the bug is public", t.site)
}

// scopeReaches reports whether any bug of a Jira project is in scope.
func (t *Tracker) scopeReaches(ctx context.Context, project string) (bool, error) {
	if _, known := t.reached.Load(project); known {
		return true, nil
	}
	found, err := t.search(ctx, searchRequest{jql: "(" + t.scope + ") AND project = " + quoted(project), fields: "id"})
	if err != nil || len(found.Issues) == 0 {
		return false, wrap(err, "check the project's scope")
	}
	t.reached.Store(project, nil)
	return true, nil
}

// newStranger returns a client that does not sign in, or follow a redirect to
// where it could.
func newStranger(site string) (*http.Client, error) {
	client, err := rest.NewClient(rest.Options{URL: site, Authorize: func(*http.Request) error { return nil }})
	if err != nil {
		return nil, err
	}
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client, nil
}

// isPublic reads an issue as a stranger. Only the issue itself is a yes, since a
// login page can come with status 200.
func (t *Tracker) isPublic(ctx context.Context, id string) (bool, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, t.site+"/"+apiPath+issuePath(id)+"?fields=created", nil)
	if err != nil {
		return false, err
	}
	resp, err := t.stranger.Do(req)
	if err != nil {
		return false, rest.Cause(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusInternalServerError {
		return false, readError(resp)
	}
	var shown issue
	return json.NewDecoder(resp.Body).Decode(&shown) == nil && shown.ID == id, nil
}
