package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// Search implements tracker.Reader. It takes the repositories in turn, and each
// in order of last change. The cursor is a repository and a time, never a page
// number: pages shift whenever an issue changes.
func (t *Tracker) Search(ctx context.Context, q tracker.Query, cursor string) (tracker.Page, error) {
	start := q.UpdatedSince.Truncate(time.Second)
	index, from, err := t.parseCursor(cursor, start)
	if err != nil {
		return tracker.Page{}, err
	}
	var page tracker.Page
	// A step can hold only pull requests, and a repository nothing at all.
	for index < len(t.repos) && len(page.Bugs) == 0 {
		r := t.repos[index]
		rows, next, err := step(from, r.lister(ctx, q, from))
		if err == nil {
			page.Bugs, err = t.summarizeRows(ctx, r, rows)
		}
		if err != nil {
			return tracker.Page{}, fmt.Errorf("searching %s: %w", r, explain(err))
		}
		if from = next; next.IsZero() {
			index, from = index+1, start
		}
	}
	if index < len(t.repos) {
		page.Next = t.repos[index].String() + "@" + from.UTC().Format(time.RFC3339)
	}
	return page, nil
}

// parseCursor starts again if the cursor's repository has left the project.
func (t *Tracker) parseCursor(cursor string, start time.Time) (index int, from time.Time, err error) {
	if cursor == "" {
		return 0, start, nil
	}
	name, at, _ := strings.Cut(cursor, "@")
	if from, err = time.Parse(time.RFC3339, at); err != nil {
		return 0, start, fmt.Errorf("%q is not a cursor of a GitHub search", cursor)
	}
	if index = slices.IndexFunc(t.repos, func(r repo) bool { return r.String() == name }); index < 0 {
		return 0, start, nil
	}
	return index, from, nil
}

// A lister returns one numbered page of issues, least recently changed first.
type lister func(page int) (rows []*typedIssue, more bool, err error)

// step returns issues that changed at or after from, and the time that the next
// step starts from, which is zero at the end.
//
// One page nearly always gets past from. When a bulk edit has given more than a
// page of issues the same second, it takes several, and an issue can slip from
// one to the one before while they are read. Issues only ever slip that way, so
// reading those pages again from last to first misses none.
func step(from time.Time, list lister) (rows []*typedIssue, next time.Time, err error) {
	page := 0
	for more := true; more && next.IsZero(); {
		page++
		if rows, more, err = list(page); err != nil {
			return nil, next, err
		}
		if more && len(rows) > 0 && rows[len(rows)-1].GetUpdatedAt().After(from) {
			next = rows[len(rows)-1].GetUpdatedAt().Time
		}
	}
	for page--; page > 0; page-- {
		earlier, _, err := list(page)
		if err != nil {
			return nil, next, err
		}
		rows = append(earlier, rows...)
	}
	return slices.DeleteFunc(rows, func(i *typedIssue) bool { return i.GetUpdatedAt().Before(from) }), next, nil
}

// lister uses the search API only for a native query, as that API lags behind
// changes and allows 30 requests a minute.
func (r repo) lister(ctx context.Context, q tracker.Query, from time.Time) lister {
	state := map[tracker.State]string{tracker.OnlyOpen: stateOpen, tracker.OnlyClosed: stateClosed}[q.State]
	if q.Native != "" {
		return r.searcher(ctx, searchTerms(r, q, state, from))
	}
	query := url.Values{"state": {cmp.Or(state, "all")}, "sort": {"updated"}, "direction": {"asc"}}
	if !from.IsZero() {
		// GitHub documents since as "after", so it may leave out the second itself.
		query.Set("since", from.Add(-time.Second).UTC().Format(time.RFC3339))
	}
	if q.Keyword != "" {
		query.Set("labels", q.Keyword)
	}
	return func(page int) ([]*typedIssue, bool, error) {
		var rows []*typedIssue
		resp, err := get(ctx, r.api, pagePath("repos/"+r.String()+"/issues", query, page), &rows)
		return rows, err == nil && (resp.NextPage != 0 || resp.After != ""), err
	}
}

func pagePath(path string, query url.Values, page int) string {
	return fmt.Sprintf("%s?%s&page=%d&per_page=%d", path, query.Encode(), page, pageSize)
}

func searchTerms(r repo, q tracker.Query, state string, from time.Time) string {
	terms := []string{"repo:" + r.String(), "is:issue"}
	if state != "" {
		terms = append(terms, "is:"+state)
	}
	if q.Keyword != "" {
		terms = append(terms, fmt.Sprintf("label:%q", q.Keyword))
	}
	if !from.IsZero() {
		terms = append(terms, "updated:>="+from.UTC().Format(time.RFC3339))
	}
	return strings.Join(append(terms, q.Native), " ")
}

func (r repo) searcher(ctx context.Context, terms string) lister {
	return func(page int) ([]*typedIssue, bool, error) {
		var found struct {
			Issues     []*typedIssue `json:"items"`
			Incomplete bool          `json:"incomplete_results"`
		}
		query := url.Values{"q": {terms}, "sort": {"updated"}, "order": {"asc"}}
		resp, err := get(ctx, r.api, pagePath("search/issues", query, page), &found)
		if err != nil {
			return nil, false, err
		}
		if found.Incomplete {
			return nil, false, errors.New("GitHub ran out of time, and its answer may lack issues; try again, or narrow the query")
		}
		return found.Issues, resp.NextPage != 0, nil
	}
}

// summarizeRows drops pull requests, other types, and whatever a native query found elsewhere.
func (t *Tracker) summarizeRows(ctx context.Context, r repo, rows []*typedIssue) ([]bug.Summary, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	audience, err := r.audience(ctx)
	if err != nil {
		return nil, err
	}
	var bugs []bug.Summary
	for _, raw := range rows {
		if is, ok := t.match(pathPattern, raw.GetURL()); ok && is.repo == r && !raw.IsPullRequest() && t.coversType(raw) {
			bugs = append(bugs, t.summarize(is, raw, audience))
		}
	}
	return bugs, nil
}
