package githubsite

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const (
	commentLimit = 65536
	labelLimit   = 50
)

var invalid = failure(http.StatusUnprocessableEntity, "Validation Failed")

func (s *Site) bot() standin.Person { return s.world.Person(standin.Bot) }

func commentBody(r *http.Request) (body string, valid bool) {
	var c struct{ Body string }
	err := json.NewDecoder(r.Body).Decode(&c)
	return c.Body, err == nil && strings.TrimSpace(c.Body) != "" && utf8.RuneCountInString(c.Body) <= commentLimit
}

func (s *Site) addComment(r *http.Request, b standin.Bug) reply {
	body, valid := commentBody(r)
	if !valid {
		return invalid
	}
	id := s.bot().Comment(b.Number, body)
	c, _ := s.world.Bug(b.Number).Comment(id)
	return reply{status: http.StatusCreated, body: s.comment(b, c)}
}

func (s *Site) editComment(r *http.Request, repo string) reply {
	body, valid := commentBody(r)
	if !valid {
		return invalid
	}
	id, _ := strconv.Atoi(r.PathValue("id"))
	for _, b := range s.world.Bugs() {
		if c, found := b.Comment(id); found && home(b) == repo {
			s.bot().EditComment(b.Number, id, body)
			c.Body = body
			return ok(s.comment(b, c))
		}
	}
	return notFound
}

// refuseLabel answers as GitHub does for a label with no name, which is the only
// kind that the bot asks for.
func refuseLabel(*http.Request, string) reply { return invalid }

// findLabel returns a label as the list spells it, or "".
func findLabel(labels []string, name string) string {
	if i := slices.IndexFunc(labels, func(l string) bool { return strings.EqualFold(l, name) }); i >= 0 {
		return labels[i]
	}
	return ""
}

// addLabels lets a priority or a component replace another, since a World's bug has one of each.
func (s *Site) addLabels(r *http.Request, b standin.Bug) reply {
	var added struct{ Labels []string }
	if json.NewDecoder(r.Body).Decode(&added) != nil {
		return invalid
	}
	for _, name := range added.Labels {
		switch priority := findLabel(priorities, name); {
		case utf8.RuneCountInString(name) > labelLimit:
			return invalid
		case priority != "":
			s.bot().SetPriority(b.Number, priority)
		case strings.HasPrefix(name, componentLabel):
			s.bot().SetComponent(b.Number, strings.TrimPrefix(name, componentLabel))
		default:
			s.bot().AddKeyword(b.Number, cmp.Or(findLabel(b.Keywords, name), name))
		}
	}
	return ok(s.labels(labelsOf(s.world.Bug(b.Number))))
}

func (s *Site) removeLabel(r *http.Request, b standin.Bug) reply {
	switch name := findLabel(labelsOf(b), r.PathValue("name")); name {
	case "":
		return failure(http.StatusNotFound, "Label does not exist")
	case componentLabel + b.Component:
		s.bot().SetComponent(b.Number, "")
	case b.Priority:
		s.bot().SetPriority(b.Number, "")
	default:
		s.bot().RemoveKeyword(b.Number, name)
	}
	return ok(s.labels(labelsOf(s.world.Bug(b.Number))))
}

// editIssue changes only the state, and refuses to replace a whole list of labels.
func (s *Site) editIssue(r *http.Request, b standin.Bug) reply {
	var change struct {
		State    string
		Reason   string `json:"state_reason"`
		Original int    `json:"duplicate_issue_id"`
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if decoder.Decode(&change) != nil {
		return invalid
	}
	original, filed := s.world.Find(change.Original - idOffset)
	switch {
	case change.State == "" || b.Closed() == (change.State == "closed"):
		// The state stays, so the reason is ignored.
	case b.Closed():
		s.bot().Reopen(b.Number)
	case change.Reason == reasons[standin.WontFix]:
		s.bot().Close(b.Number, standin.WontFix)
	case change.Reason != reasons[standin.Duplicate]:
		s.bot().Close(b.Number, standin.Fixed)
	case !filed || !original.Visible() || original.Number == b.Number:
		return invalid
	default:
		s.bot().MarkDuplicate(b.Number, original.Number)
	}
	return ok(s.issue(s.world.Bug(b.Number)))
}
