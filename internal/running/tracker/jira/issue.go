package jira

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	gojira "github.com/andygrunwald/go-jira"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// summaryFields are those that every bug.Summary needs.
var summaryFields = []string{
	"summary", "description", "components", "reporter", "assignee", "created", "updated", "security",
	"status", "resolution", "resolutiondate", "priority", "labels", "issuelinks", "issuetype", "fixVersions",
}

type issue struct {
	ID        string      `json:"id"`
	Key       string      `json:"key"`
	Fields    issueFields `json:"fields"`
	Changelog changelog   `json:"changelog"`
}

type issueFields struct {
	Summary     string       `json:"summary"`
	Description string       `json:"description"`
	Components  []named      `json:"components"`
	FixVersions []named      `json:"fixVersions"`
	Reporter    user         `json:"reporter"`
	Assignee    user         `json:"assignee"`
	Created     gojira.Time  `json:"created"`
	Updated     gojira.Time  `json:"updated"`
	Status      status       `json:"status"`
	Type        named        `json:"issuetype"`
	Resolution  named        `json:"resolution"`
	Resolved    gojira.Time  `json:"resolutiondate"`
	Priority    named        `json:"priority"`
	Labels      []string     `json:"labels"`
	Links       []issueLink  `json:"issuelinks"`
	Attachments []attachment `json:"attachment"`
	Security    struct {
		ID string `json:"id"`
	} `json:"security"`

	// all has every field by its ID, for the project's rules.
	all map[string]any
}

func (f *issueFields) UnmarshalJSON(data []byte) error {
	type plain issueFields
	if err := json.Unmarshal(data, (*plain)(f)); err != nil {
		return err
	}
	return json.Unmarshal(data, &f.all)
}

type named struct {
	Name string `json:"name"`
}

func names(list []named) []string {
	var all []string
	for _, n := range list {
		all = append(all, n.Name)
	}
	return all
}

type status struct {
	Name     string `json:"name"`
	Category struct {
		Key string `json:"key"`
	} `json:"statusCategory"`
}

func (s status) done() bool { return s.Category.Key == gojira.StatusCategoryComplete }

func utc(t gojira.Time) time.Time { return time.Time(t).UTC() }

func (t *Tracker) summarise(is *issue, ruleFields fieldIDs) bug.Summary {
	f := &is.Fields
	s := bug.Summary{
		ID: is.ID, Key: is.Key, URL: t.site + "/browse/" + is.Key,
		Title: f.Summary, Description: f.Description,
		Reporter: f.Reporter.user(), Assignee: f.Assignee.user(),
		Created: utc(f.Created), Updated: utc(f.Updated),
		Type: f.Type.Name, Status: f.Status.Name, Resolution: f.Resolution.Name, Closed: f.Status.done(),
		Priority: f.Priority.Name, Keywords: f.Labels, Fields: ruleFields.values(f.all),
		FixVersions: bug.Versions(names(f.FixVersions)...), Realm: t.realmOf(is),
	}
	s.Components = names(f.Components)
	s.Component = cmp.Or(s.Components...)
	if f.Security.ID != "" {
		s.Audience = bug.Audience("level:" + f.Security.ID)
	}
	if originals, _ := f.linked(clones); len(originals) > 0 {
		s.ClonedFrom = originals[0]
	}
	if s.Closed {
		s.ClosedAt = utc(f.Resolved)
		// People link bugs that they only suspect to be duplicates, so the link
		// counts once the bug is closed.
		if originals, _ := f.linked(duplicates); len(originals) > 0 {
			s.DuplicateOf = originals[len(originals)-1]
		}
	}
	return s
}

// A linkType is a relation between issues. Outward is how it reads from the
// copy to the original.
type linkType struct {
	Name    string `json:"name"`
	Outward string `json:"outward,omitempty"`
}

// The link types that Jira comes with.
var (
	duplicates = linkType{Name: "Duplicate", Outward: "duplicates"}
	clones     = linkType{Name: "Cloners", Outward: "clones"}
)

// is allows for a site that has changed either the name or the wording.
func (l linkType) is(standard linkType) bool {
	return strings.EqualFold(l.Name, standard.Name) || strings.EqualFold(l.Outward, standard.Outward)
}

type issueLink struct {
	ID      string    `json:"id,omitempty"`
	Type    linkType  `json:"type"`
	Inward  issueName `json:"inwardIssue"`
	Outward issueName `json:"outwardIssue"`
}

type issueName struct {
	Key string `json:"key"`
}

// linked returns the keys of the issue's originals and of its copies, oldest link first.
func (f *issueFields) linked(kind linkType) (originals, copies []string) {
	byAge := func(a, b issueLink) int { return cmp.Or(len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID)) }
	for _, l := range slices.SortedFunc(slices.Values(f.Links), byAge) {
		switch {
		case !l.Type.is(kind):
		case l.Outward.Key != "":
			originals = append(originals, l.Outward.Key)
		default:
			copies = append(copies, l.Inward.Key)
		}
	}
	return originals, copies
}
