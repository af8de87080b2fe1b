package jira

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A position is a cursor: the minute of filing at which a page starts, in epoch
// milliseconds, and the size of the whole result.
//
// Jira's own paging counts rows, so it skips a bug whenever an earlier one stops
// matching, which a sweep's own writes cause. The time of filing never changes.
type position struct {
	from  int64
	total int
}

const positionFormat = "%d/%d"

// Search implements tracker.Reader. Pages are in order of filing.
func (t *Tracker) Search(ctx context.Context, q tracker.Query, cursor string) (tracker.Page, error) {
	var at position
	if cursor == "" {
		// An expired token can make a search come out empty, as if all were well.
		if _, err := t.myself(ctx); err != nil {
			return tracker.Page{}, err
		}
	} else if _, err := fmt.Sscanf(cursor, positionFormat, &at.from, &at.total); err != nil {
		return tracker.Page{}, fmt.Errorf("%q is not the cursor of a Jira search; start the search again", cursor)
	}
	page, err := t.page(ctx, t.jql(q, at.from), at)
	return page, wrap(err, "search project %s", t.project.Name)
}

// page reads until the rows span two minutes of filing, and leaves the last of
// those to the next page. Only a bulk import makes that take several requests.
func (t *Tracker) page(ctx context.Context, jql string, at position) (tracker.Page, error) {
	ruleFields, err := t.ruleFields(ctx)
	if err != nil {
		return tracker.Page{}, err
	}
	page, seen := tracker.Page{Total: at.total}, map[string]bool{}
	for req := (searchRequest{jql: jql, fields: ruleFields.request()}); ; {
		found, err := t.search(ctx, req)
		if err != nil {
			return tracker.Page{}, err
		}
		page.Total = max(page.Total, found.Total)
		for _, is := range found.Issues {
			if s := t.summarise(&is, ruleFields); !seen[s.ID] && minuteFiled(s) >= at.from {
				page.Bugs, seen[s.ID] = append(page.Bugs, s), true
			}
		}
		if !req.advance(found) {
			return page, nil
		}
		if n := len(page.Bugs); n > 0 && minuteFiled(page.Bugs[n-1]) > minuteFiled(page.Bugs[0]) {
			last := minuteFiled(page.Bugs[n-1])
			page.Bugs = slices.DeleteFunc(page.Bugs, func(s bug.Summary) bool { return minuteFiled(s) == last })
			page.Next = fmt.Sprintf(positionFormat, last, page.Total)
			return page, nil
		}
	}
}

func minuteFiled(s bug.Summary) int64 { return s.Created.Truncate(time.Minute).UnixMilli() }

// jql writes times as epoch milliseconds, since a date is read in the account's zone.
func (t *Tracker) jql(q tracker.Query, filedFrom int64) string {
	terms := []string{"(" + t.scope + ")"}
	if native := withoutOrder(q.Native); native != "" {
		terms = append(terms, "("+native+")")
	}
	if !q.UpdatedSince.IsZero() {
		terms = append(terms, fmt.Sprint("updated >= ", q.UpdatedSince.Truncate(time.Minute).UnixMilli()))
	}
	switch q.State {
	case tracker.OnlyOpen:
		terms = append(terms, "statusCategory != Done")
	case tracker.OnlyClosed:
		terms = append(terms, "statusCategory = Done")
	}
	if q.Keyword != "" {
		terms = append(terms, "labels = "+quoted(q.Keyword))
	}
	if filedFrom > 0 {
		terms = append(terms, fmt.Sprint("created >= ", filedFrom))
	}
	return strings.Join(terms, " AND ") + " ORDER BY created ASC, key ASC"
}

var (
	jqlEscaper    = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	stringOrOrder = regexp.MustCompile(`(?is)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(\border\s+by\b.*)`)
)

func quoted(value string) string { return `"` + jqlEscaper.Replace(value) + `"` }

// withoutOrder drops the ORDER BY that a query copied from Jira ends with, so
// that it can go in parentheses.
func withoutOrder(jql string) string {
	for _, match := range stringOrOrder.FindAllStringSubmatchIndex(jql, -1) {
		if order := match[2]; order >= 0 {
			jql = jql[:order]
		}
	}
	return strings.TrimSpace(jql)
}

type searchRequest struct {
	jql, fields string
	// reconcile is an issue that Cloud must bring up to date in its index first.
	reconcile string
	// Cloud pages by token, and Data Center by offset.
	token  string
	offset int
}

type searchResult struct {
	Issues []issue `json:"issues"`
	Token  string  `json:"nextPageToken"`
	Total  int     `json:"total"`
}

// advance moves to the next rows, if there are any. Offsets overlap by half, in
// case rows drop out between two requests.
func (r *searchRequest) advance(found searchResult) bool {
	rows := len(found.Issues)
	more := found.Token != "" || (rows > 0 && r.offset+rows < found.Total)
	r.token, r.offset = found.Token, r.offset+(rows+1)/2
	return more
}

func (t *Tracker) search(ctx context.Context, r searchRequest) (found searchResult, err error) {
	cloud, err := t.isCloud(ctx)
	if err != nil {
		return found, err
	}
	query := url.Values{"jql": {r.jql}, "fields": {r.fields}, "maxResults": {strconv.Itoa(pageSize)}}
	if !cloud {
		query.Set("startAt", strconv.Itoa(r.offset))
		err = t.get(ctx, "search", query, &found)
		return found, err
	}
	if r.token != "" {
		query.Set("nextPageToken", r.token)
	}
	if r.reconcile != "" {
		query.Set("reconcileIssues", r.reconcile)
	}
	err = t.get(ctx, "search/jql", query, &found)
	return found, err
}
