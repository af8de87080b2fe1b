package jira

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	gojira "github.com/andygrunwald/go-jira"

	"github.com/dejabug/dejabug/internal/values/bug"
)

type changelog struct {
	Total     int       `json:"total"`
	Histories histories `json:"histories"`
}

type histories []history

type history struct {
	Author  user        `json:"author"`
	Created gojira.Time `json:"created"`
	Items   []item      `json:"items"`
}

// An item is a change to one field. From and To are IDs, where values have any.
type item struct {
	Field      string `json:"field"`
	FieldType  string `json:"fieldtype"`
	From       string `json:"from"`
	To         string `json:"to"`
	FromString string `json:"fromString"`
	ToString   string `json:"toString"`
}

// histories returns an issue's whole changelog, oldest first. Data Center
// embeds all of it in the issue. Cloud embeds the newest part, and pages the whole.
func (t *Tracker) histories(ctx context.Context, is *issue) (histories, error) {
	cloud, err := t.isCloud(ctx)
	log := slices.Clone(is.Changelog.Histories)
	switch {
	case cloud && len(log) < is.Changelog.Total:
		log, err = collect(func(query url.Values) ([]history, int, error) {
			var page struct {
				Total  int       `json:"total"`
				Values []history `json:"values"`
			}
			err := t.get(ctx, issuePath(is.ID, "changelog"), query, &page)
			return page.Values, page.Total, err
		})
	case cloud:
		slices.Reverse(log)
	}
	slices.SortStableFunc(log, func(a, b history) int { return utc(a.Created).Compare(utc(b.Created)) })
	return log, err
}

// lastChange returns when a field last changed, or zero if it never did.
func (log histories) lastChange(field string) time.Time {
	for _, h := range slices.Backward(log) {
		if slices.ContainsFunc(h.Items, func(i item) bool { return i.Field == field }) {
			return utc(h.Created)
		}
	}
	return time.Time{}
}

func (log histories) rewordedByOthers(reporter bug.User) bool {
	rewords := func(i item) bool { return i.Field == "summary" || i.Field == "description" }
	return slices.ContainsFunc(log, func(h history) bool {
		return h.Author.user().ID != reporter.ID && slices.ContainsFunc(h.Items, rewords)
	})
}

func (log histories) changes() []bug.Change {
	var changes []bug.Change
	for _, h := range log {
		for _, i := range h.Items {
			for _, c := range i.changes() {
				c.At, c.By = utc(h.Created), h.Author.user()
				changes = append(changes, c)
			}
		}
	}
	return changes
}

func (i item) changes() []bug.Change {
	if i.FieldType == "custom" {
		return nil
	}
	switch i.Field {
	case "priority":
		return []bug.Change{{Field: bug.Priority, From: i.FromString, To: i.ToString}}
	case "status":
		return []bug.Change{{Field: bug.Status, From: i.FromString, To: i.ToString}}
	case "assignee":
		return []bug.Change{{Field: bug.Assignee, From: i.From, To: i.To}}
	case "Component":
		return []bug.Change{{Field: bug.Component, From: i.FromString, To: i.ToString}}
	case "labels":
		return labelChanges(strings.Fields(i.FromString), strings.Fields(i.ToString))
	}
	return nil
}

// labelChanges finds the differences between two lists of labels, which is all
// that Jira logs.
func labelChanges(before, after []string) []bug.Change {
	var changes []bug.Change
	for _, label := range before {
		if !slices.Contains(after, label) {
			changes = append(changes, bug.Change{Field: bug.Keyword, From: label})
		}
	}
	for _, label := range after {
		if !slices.Contains(before, label) {
			changes = append(changes, bug.Change{Field: bug.Keyword, To: label})
		}
	}
	return changes
}
