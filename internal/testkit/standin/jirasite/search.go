package jirasite

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func (s *Site) search(r *http.Request) ([]standin.Bug, error) {
	q, err := parseJQL(r.FormValue("jql"))
	if err != nil {
		return nil, err
	}
	if !s.signedIn(r) {
		return nil, nil
	}
	bugs := s.world.Select(q.matches)
	slices.SortStableFunc(bugs, func(a, b standin.Bug) int {
		switch {
		case strings.HasPrefix(q.order, "created ASC"):
			return a.Created.Compare(b.Created)
		case strings.HasPrefix(q.order, "created"):
			return b.Created.Compare(a.Created)
		}
		return cmp.Or(b.Updated.Compare(a.Updated), b.Number-a.Number)
	})
	return bugs, nil
}

func (s *Site) rows(bugs []standin.Bug, fields []string) []object {
	rows := []object{}
	for _, b := range bugs {
		if fields == nil && s.kind == Cloud {
			rows = append(rows, object{"id": id(b)})
		} else {
			rows = append(rows, s.issue(b, fields))
		}
	}
	return rows
}

func (s *Site) searchByOffset(r *http.Request) answer {
	if s.kind == Cloud {
		return refuse(http.StatusGone, "The requested API has been removed.")
	}
	bugs, err := s.search(r)
	if err != nil {
		return refuse(http.StatusBadRequest, err.Error())
	}
	start, end := window(r, atoi(r.FormValue("startAt")), len(bugs))
	return ok(object{"startAt": start, "maxResults": pageSize, "total": len(bugs), "issues": s.rows(bugs[start:end], wantedFields(r))})
}

// searchByToken hides a plain offset in its token, since Cloud promises no better.
func (s *Site) searchByToken(r *http.Request) answer {
	bugs, err := s.search(r)
	if err != nil {
		return refuse(http.StatusBadRequest, err.Error())
	}
	start, end := window(r, atoi(strings.TrimPrefix(r.FormValue("nextPageToken"), "page")), len(bugs))
	page := object{"isLast": end == len(bugs), "issues": s.rows(bugs[start:end], wantedFields(r))}
	if end < len(bugs) {
		page["nextPageToken"] = "page" + strconv.Itoa(end)
	}
	return ok(page)
}
