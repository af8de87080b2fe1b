package jira

import (
	"context"
	"errors"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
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
		return nil
	case now.Sub(utc(is.Fields.Created)) < indexLag && is.Changelog.Histories.lastChange("project").IsZero():
		return errNotIndexed
	}
	return tracker.ErrOutOfScope
}
