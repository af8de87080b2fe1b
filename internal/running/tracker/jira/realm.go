package jira

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
)

// Jira tells only an administrator who may browse a project. So each project is a
// realm of its own, unless jira.sameReaders joins it to others.

var _ tracker.Realms = (*Tracker)(nil)

// realmSeparator joins the keys of a realm's projects.
const realmSeparator = ","

func (t *Tracker) realmOf(is *issue) string {
	project, _, _ := strings.Cut(is.Key, "-")
	if same := t.project.Jira.SameReaders; containsFold(same, project) {
		return strings.ToUpper(strings.Join(slices.Sorted(slices.Values(same)), realmSeparator))
	}
	return project
}

// IsOnlyRealm implements tracker.Realms.
func (t *Tracker) IsOnlyRealm(ctx context.Context, realm string) (bool, error) {
	clauses := []string{"(" + t.scope + ")"}
	for project := range strings.SplitSeq(realm, realmSeparator) {
		clauses = append(clauses, "project != "+quoted(project))
	}
	found, err := t.search(ctx, searchRequest{jql: strings.Join(clauses, " AND "), fields: "id"})
	return err == nil && len(found.Issues) == 0, wrap(err, "look for bugs in scope outside %s", realm)
}

// newStranger returns a client that does not sign in, or follow a redirect to
// where it could.
func newStranger(site string, pause *rest.Pause) (*http.Client, error) {
	unsigned := func(*http.Request) error { return nil }
	client, err := rest.NewClient(rest.Options{URL: site, Authorize: unsigned, Pause: pause})
	if err != nil {
		return nil, err
	}
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client, nil
}

// IsPublic implements tracker.Realms.
func (t *Tracker) IsPublic(ctx context.Context, id string) (bool, error) {
	public, err := t.readAsStranger(ctx, id)
	return public, wrap(err, "ask %s whether the bug is public", t.site)
}

// readAsStranger takes only the issue itself as a yes, since a login page can come
// with status 200.
func (t *Tracker) readAsStranger(ctx context.Context, id string) (bool, error) {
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
