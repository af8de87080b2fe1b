package bugzilla

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

const pageSize = 100

// Search implements tracker.Reader. It pages by bug number and not by offset,
// which shifts whenever a bug stops matching. Servers cap a page in silence, so
// only an empty one is the last.
func (t *Tracker) Search(ctx context.Context, q tracker.Query, cursor string) (tracker.Page, error) {
	var after, seen int
	if _, err := fmt.Sscanf(cursor, "%d/%d", &after, &seen); err != nil && cursor != "" {
		return tracker.Page{}, fmt.Errorf("%q is not a cursor of a Bugzilla search", cursor)
	}
	page, err := t.searchAfter(ctx, q, after, seen)
	if err != nil {
		return tracker.Page{}, fmt.Errorf("searching Bugzilla: %w", err)
	}
	return page, nil
}

func (t *Tracker) searchAfter(ctx context.Context, q tracker.Query, after, seen int) (page tracker.Page, err error) {
	s, err := t.searchFor(q)
	if err != nil {
		return page, err
	}
	found, err := t.pageAfter(ctx, s, after)
	if err != nil || len(found.Bugs) == 0 {
		return page, err
	}
	page.Next = fmt.Sprintf("%d/%d", found.Bugs[len(found.Bugs)-1].ID, seen+len(found.Bugs))
	if found.Total > 0 {
		page.Total = seen + found.Total
	}
	page.Bugs, err = t.summarizeAll(ctx, slices.DeleteFunc(found.Bugs, func(r record) bool { return !t.matches(r, q) }))
	return page, err
}

// pageAfter runs a search for the bugs whose numbers follow one.
func (t *Tracker) pageAfter(ctx context.Context, s *search, after int) (found bugList, err error) {
	s.add(clause{"f": "bug_id", "o": "greaterthan", "v": strconv.Itoa(after)})
	s.Set("order", "bug_id")
	s.Set("limit", strconv.Itoa(pageSize))
	err = t.get(ctx, "bug", s.Values, &found)
	if err == nil && len(found.Bugs) > 0 && found.Bugs[0].ID <= after {
		err = errors.New("the server ignored the page that was asked for")
	}
	return found, err
}

// clones finds a bug's copies among its dependencies, where cloning puts them.
// They are those that have the end of a cloneNote with its number.
func (t *Tracker) clones(ctx context.Context, r record) ([]string, error) {
	var clones []string
	for related := range slices.Chunk(slices.Concat(r.Blocks, r.DependsOn), pageSize) {
		for after := 0; ; {
			s := &search{Values: url.Values{"id": {strings.Join(related, ",")}, "include_fields": {"id"}}}
			s.add(clause{"f": "longdesc", "o": "substring", "v": fmt.Sprintf("#%d +++", r.ID)})
			found, err := t.pageAfter(ctx, s, after)
			if err != nil {
				return nil, err
			}
			if len(found.Bugs) == 0 {
				break
			}
			for _, clone := range found.Bugs {
				clones, after = append(clones, strconv.Itoa(clone.ID)), clone.ID
			}
		}
	}
	return clones, nil
}

// matches makes exact what the server can only approximate, and keeps a native
// query that names its own products within the scope.
func (t *Tracker) matches(r record, q tracker.Query) bool {
	return t.inScope(r) &&
		(q.Keyword == "" || hasName(t.keywords(r), q.Keyword)) &&
		(q.State == tracker.AnyState || bool(r.Open) == (q.State == tracker.OnlyOpen))
}

// summarizeAll adds descriptions, which are comments. One request has them all,
// unless a bug was hidden meanwhile, or the server takes one bug at a time.
func (t *Tracker) summarizeAll(ctx context.Context, records []record) ([]bug.Summary, error) {
	if len(records) == 0 {
		return nil, nil
	}
	var ids []string
	for _, r := range records {
		ids = append(ids, strconv.Itoa(r.ID))
	}
	all, err := t.threads(ctx, ids[0], ids[1:]...)
	if err != nil && !errors.Is(err, tracker.ErrGone) {
		return nil, err
	}
	var bugs []bug.Summary
	for i, id := range ids {
		threads := all
		if _, ok := all[id]; !ok {
			if threads, err = t.threads(ctx, id); errors.Is(err, tracker.ErrGone) {
				continue
			} else if err != nil {
				return nil, err
			}
		}
		bugs = append(bugs, t.summarize(records[i], threads[id]))
	}
	return bugs, nil
}
