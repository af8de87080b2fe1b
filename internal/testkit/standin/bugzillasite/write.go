package bugzillasite

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const commentLimit = 65535

func (s *Site) bot() standin.Person { return s.world.Person(standin.Bot) }

// decode refuses what the stand-in would otherwise ignore, such as a whole list of keywords.
func decode(r request, into any) *apiError {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return failure(32000, "The request is not understood: %v", err)
	}
	return nil
}

// addComment notes in the property "markdown" whether Mozilla would render the comment so.
func (s *Site) addComment(r request, b standin.Bug) (object, *apiError) {
	posted := struct {
		Comment  string
		Private  bool `json:"is_private"`
		Markdown bool `json:"is_markdown"`
	}{Markdown: s.flavor == Mozilla}
	if err := decode(r, &posted); err != nil {
		return nil, err
	}
	text := strings.ReplaceAll(strings.TrimRightFunc(posted.Comment, unicode.IsSpace), "\r\n", "\n")
	c := standin.Comment{Body: text, Properties: map[string]string{"markdown": strconv.FormatBool(posted.Markdown)}}
	switch {
	case text == "":
		return nil, failure(50, "A comment is required.")
	case utf8.RuneCountInString(text) > commentLimit:
		return nil, failure(114, "Comments cannot be longer than %d characters.", commentLimit)
	case posted.Private:
		c.Group = Insiders
	}
	return object{"id": s.bot().Post(b.Number, c)}, nil
}

type update struct {
	Keywords    struct{ Add, Remove []string }
	Whiteboard  *string
	Priority    string
	Component   string
	Subs        map[string][]string `json:"sub_components"`
	Status      string
	Resolution  string
	DuplicateOf int `json:"dupe_of"`
}

// update makes all of a change or none. Of what changed, it reports only the whiteboard.
func (s *Site) update(r request, b standin.Bug) (object, *apiError) {
	var u update
	if err := decode(r, &u); err != nil {
		return nil, err
	}
	if err := s.validate(r, b, u); err != nil {
		return nil, err
	}
	changes := object{}
	if u.Whiteboard != nil && *u.Whiteboard != whiteboard(b) {
		changes[Whiteboard] = object{"removed": whiteboard(b), "added": *u.Whiteboard}
		s.setWhiteboard(b, *u.Whiteboard)
	}
	for _, k := range u.Keywords.Add {
		s.bot().AddKeyword(b.Number, s.definedKeyword(k))
	}
	for _, k := range u.Keywords.Remove {
		s.bot().RemoveKeyword(b.Number, s.definedKeyword(k))
	}
	if u.Priority != "" {
		s.bot().SetPriority(b.Number, strings.TrimPrefix(u.Priority, s.priority("")))
	}
	if u.Component != "" {
		s.bot().SetComponent(b.Number, strings.Join(append([]string{u.Component}, u.Subs[u.Component]...), " / "))
	}
	switch {
	case u.DuplicateOf != 0:
		s.bot().MarkDuplicate(b.Number, u.DuplicateOf)
	case u.Status != "":
		s.bot().Close(b.Number, standin.WontFix)
	}
	return object{"bugs": []object{{"id": b.Number, "changes": changes}}}, nil
}

func (s *Site) validate(r request, b standin.Bug, u update) *apiError {
	for _, k := range slices.Concat(u.Keywords.Add, u.Keywords.Remove) {
		if s.definedKeyword(k) == "" {
			return failure(51, "There is no keyword named '%s'.", k)
		}
	}
	subs, exists := s.components()[u.Component]
	switch sub := strings.Join(u.Subs[u.Component], ""); {
	case u.Component != "" && !exists:
		return failure(51, "There is no component named '%s'.", u.Component)
	case (sub != "" || len(subs) > 0) && !slices.Contains(subs, sub):
		return failure(51, "There is no sub-component named '%s'.", sub)
	case u.Priority != "" && !slices.Contains(s.priorities(), u.Priority):
		return failure(51, "There is no Priority named '%s'.", u.Priority)
	case u.Status != "" && u.Status != s.status(standin.StatusClosed):
		return failure(123, "You are not allowed to change the bug status from %s to %s.", b.Status, u.Status)
	case u.Status != "" && u.Resolution != resolutions[standin.WontFix]:
		return failure(121, "A valid resolution is required.")
	case u.DuplicateOf == 0:
		return nil
	}
	original, err := s.find(r, strconv.Itoa(u.DuplicateOf))
	for seen := map[int]bool{}; err == nil && !seen[original.Number]; {
		if original.Number == b.Number {
			return failure(118, "You cannot mark bug %d as a duplicate of bug %d, because it would create a duplicate loop.", b.Number, u.DuplicateOf)
		}
		if seen[original.Number] = true; original.Resolution == standin.Duplicate {
			original, _ = s.world.Find(original.DuplicateOf)
		}
	}
	return err
}

// definedKeyword returns a keyword as it was defined, or "".
func (s *Site) definedKeyword(name string) string {
	for _, k := range s.keywords() {
		if strings.EqualFold(k, name) {
			return k
		}
	}
	return ""
}

// setWhiteboard replaces the whole whiteboard, whatever it has become meanwhile.
func (s *Site) setWhiteboard(b standin.Bug, text string) {
	words := strings.Fields(text)
	for _, k := range whiteboardWords {
		switch wanted := slices.Contains(words, k); {
		case wanted && !b.Has(k):
			s.bot().AddKeyword(b.Number, k)
		case !wanted && b.Has(k):
			s.bot().RemoveKeyword(b.Number, k)
		}
	}
	if rest := strings.Join(slices.DeleteFunc(words, onWhiteboard), " "); rest != strings.Join(b.Fields[Whiteboard], " ") {
		s.bot().SetField(b.Number, Whiteboard, rest)
	}
}
