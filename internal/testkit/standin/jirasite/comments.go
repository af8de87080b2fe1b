package jirasite

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const (
	// Internal is the Group of a Service Management comment that customers cannot see.
	Internal = "internal"
	// RolePrefix starts the Group of a comment that is restricted to a project role.
	RolePrefix = "role:"

	internalProperty = "sd.public.comment"
	commentLimit     = 32767
)

// comments lists a bug's comments. Jira cannot restrict a file, so one that is
// meant for a group comes with a restricted comment that links to it.
func comments(b standin.Bug) []standin.Comment {
	list := slices.Clone(b.Comments)
	for _, a := range b.Attachments {
		if a.Group != "" {
			list = append(list, standin.Comment{ID: a.ID, Author: a.Author, Created: a.Created, Updated: a.Created, Group: a.Group, Body: "[^" + a.Name + "]"})
		}
	}
	slices.SortStableFunc(list, func(a, b standin.Comment) int { return a.Created.Compare(b.Created) })
	return list
}

func (s *Site) comment(b standin.Bug, c standin.Comment) object {
	out := object{
		"id":      strconv.Itoa(c.ID),
		"self":    s.url + "/rest/api/2/issue/" + id(b) + "/comment/" + strconv.Itoa(c.ID),
		"author":  s.user(c.Author),
		"body":    c.Body,
		"created": stamp(c.Created),
		"updated": stamp(c.Updated),
	}
	if s.kind == Cloud {
		out["jsdPublic"] = c.Group != Internal
	}
	if role, isRole := strings.CutPrefix(c.Group, RolePrefix); isRole {
		out["visibility"] = object{"type": "role", "value": role}
	} else if c.Group != "" && c.Group != Internal {
		out["visibility"] = object{"type": "group", "value": c.Group}
	}
	return out
}

type property struct {
	Key   string          `json:"key"`
	Value json.RawMessage `json:"value"`
}

func properties(c standin.Comment) []property {
	list := []property{}
	for _, key := range slices.Sorted(maps.Keys(c.Properties)) {
		list = append(list, property{key, json.RawMessage(c.Properties[key])})
	}
	if c.Group == Internal {
		list = append(list, property{internalProperty, json.RawMessage(`{"internal":true}`)})
	}
	return list
}

func (s *Site) listComments(r *http.Request, b standin.Bug) answer {
	all := comments(b)
	start, end := window(r, atoi(r.FormValue("startAt")), len(all))
	page := []object{}
	for _, c := range all[start:end] {
		out := s.comment(b, c)
		// The spec does not promise this expansion, so the Cloud site goes without.
		if s.kind == DataCenter && r.FormValue("expand") == "properties" {
			out["properties"] = properties(c)
		}
		page = append(page, out)
	}
	return ok(object{"startAt": start, "maxResults": pageSize, "total": len(all), "comments": page})
}

func (s *Site) commentProperty(r *http.Request) answer {
	for _, b := range s.world.Bugs() {
		c, _ := b.Comment(atoi(r.PathValue("comment")))
		for _, p := range properties(c) {
			if p.Key == r.PathValue("key") && s.signedIn(r) {
				return ok(p)
			}
		}
	}
	return refuse(http.StatusNotFound, "The property was not found.")
}

// readComment returns the comment in a request, or the answer that refuses it.
func readComment(r *http.Request) (standin.Comment, *answer) {
	var in struct {
		Body       string
		Visibility *struct{ Type, Value string }
		Properties []property
	}
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
		return standin.Comment{}, new(refuse(http.StatusBadRequest, err.Error()))
	}
	c := standin.Comment{Body: in.Body, Properties: map[string]string{}}
	if strings.TrimSpace(in.Body) == "" || len(utf16.Encode([]rune(in.Body))) > commentLimit {
		return c, new(refuseField("comment", "The comment is empty or too long."))
	}
	switch v := in.Visibility; {
	case v == nil:
	case v.Type == "group" && v.Value != "":
		c.Group = v.Value
	case v.Type == "role" && v.Value != "":
		c.Group = RolePrefix + v.Value
	default:
		return c, new(refuseField("commentLevel", "The visibility is not valid."))
	}
	for _, p := range in.Properties {
		if p.Key == internalProperty && string(p.Value) == `{"internal":true}` {
			c.Group = Internal
		} else {
			c.Properties[p.Key] = string(p.Value)
		}
	}
	return c, nil
}

func (s *Site) addComment(r *http.Request, b standin.Bug) answer {
	c, refusal := readComment(r)
	if refusal != nil {
		return *refusal
	}
	id := s.bot.Post(b.Number, c)
	c, _ = s.world.Bug(b.Number).Comment(id)
	return answer{http.StatusCreated, s.comment(b, c)}
}

// editComment drops a restriction that the request does not repeat.
func (s *Site) editComment(r *http.Request, b standin.Bug) answer {
	old, found := b.Comment(atoi(r.PathValue("comment")))
	edited, refusal := readComment(r)
	switch {
	case !found:
		return refuse(http.StatusNotFound, "Can not find a comment for the id.")
	case old.Author != standin.Bot:
		return refuse(http.StatusBadRequest, "You do not have the permission to edit this comment.")
	case refusal != nil:
		return *refusal
	}
	s.bot.Revise(b.Number, old.ID, func(c *standin.Comment) {
		c.Body, c.Group = edited.Body, edited.Group
		if len(edited.Properties) > 0 {
			c.Properties = edited.Properties
		}
		edited = *c
	})
	return ok(s.comment(b, edited))
}
