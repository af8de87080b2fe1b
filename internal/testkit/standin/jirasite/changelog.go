package jirasite

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// histories renders a bug's history, oldest first.
func (s *Site) histories(b standin.Bug) []object {
	histories := []object{}
	// Jira logs the whole list of labels, which is found by undoing changes from now.
	labels := b.Keywords
	for _, c := range slices.Backward(b.History) {
		item := s.item(c)
		if c.Field == standin.FieldKeyword {
			before := slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return l == c.To })
			if c.From != "" {
				before = append(before, c.From)
			}
			item, labels = change("labels", strings.Join(before, " "), strings.Join(labels, " ")), before
		}
		histories = append(histories, object{"id": strconv.Itoa(c.ID), "author": s.user(c.By), "created": stamp(c.At), "items": []object{item}})
	}
	slices.Reverse(histories)
	if b.Moved {
		histories = append(histories, object{"id": id(b), "created": stamp(b.Updated), "items": []object{change("project", projectKey, otherKey)}})
	}
	return histories
}

func change(field, from, to string) object {
	return object{"field": field, "fieldtype": "jira", "from": nil, "fromString": orNull(from), "to": nil, "toString": orNull(to)}
}

func (s *Site) item(c standin.Change) object {
	item := change(c.Field, c.From, c.To)
	switch c.Field {
	case standin.FieldStatus:
		item = change("status", statusName(c.From), statusName(c.To))
	case standin.FieldResolution:
		item = change("resolution", resolutions[standin.Resolution(c.From)], resolutions[standin.Resolution(c.To)])
	case standin.FieldComponent:
		item["field"] = "Component"
	case standin.FieldLink:
		item["field"], item["to"] = "RemoteIssueLink", number(c.To)
	case standin.FieldAssignee:
		if c.From != "" {
			item["from"] = s.UserID(c.From)
		}
		if c.To != "" {
			item["to"] = s.UserID(c.To)
		}
	}
	return item
}

// embeddedChangelog is all of the history on Data Center, and on Cloud the
// latest part, newest first.
func (s *Site) embeddedChangelog(b standin.Bug) object {
	histories := s.histories(b)
	total := len(histories)
	if s.kind == Cloud {
		slices.Reverse(histories)
		histories = histories[:min(total, pageSize)]
	}
	return object{"startAt": 0, "maxResults": len(histories), "total": total, "histories": histories}
}

func (s *Site) changelog(r *http.Request, b standin.Bug) answer {
	all := s.histories(b)
	start, end := window(r, atoi(r.FormValue("startAt")), len(all))
	return ok(object{"startAt": start, "maxResults": pageSize, "total": len(all), "isLast": end == len(all), "values": all[start:end]})
}

// window returns the bounds of the page that starts at an offset. Jira
// silently gives fewer items than were asked for.
func window(r *http.Request, offset, total int) (start, end int) {
	size := pageSize
	if asked := atoi(r.FormValue("maxResults")); asked > 0 {
		size = min(size, asked)
	}
	start = min(max(offset, 0), total)
	return start, min(start+size, total)
}
