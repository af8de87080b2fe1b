package jirasite

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// The workflow. Verified is done too, and comes first to catch a client that
// takes any transition that ends the work.
const (
	toVerified = "41"
	toClosed   = "61"
	toNew      = "11"
)

type update struct {
	Transition struct{ ID string }
	Fields     struct {
		Labels               *[]string
		Priority, Resolution *struct{ Name string }
		Components           []struct{ Name string }
	}
	Update struct {
		Labels []struct{ Add, Remove string }
	}
}

var noContent = answer{status: http.StatusNoContent}

func (s *Site) editIssue(r *http.Request, b standin.Bug) answer {
	var u update
	if err := json.NewDecoder(r.Body).Decode(&u); err != nil {
		return refuse(http.StatusBadRequest, err.Error())
	}
	if u.Fields.Labels != nil {
		return refuseField("labels", "This stand-in refuses to overwrite all labels.")
	}
	if p := u.Fields.Priority; p != nil {
		if !slices.Contains(priorities, p.Name) {
			return refuseField("priority", "Priority name '"+p.Name+"' is not valid")
		}
		s.bot.SetPriority(b.Number, p.Name)
	}
	for _, c := range u.Fields.Components {
		if !slices.Contains(s.world.Components(), c.Name) {
			return refuseField("components", "Component name '"+c.Name+"' is not valid")
		}
		s.bot.SetComponent(b.Number, c.Name)
	}
	for _, l := range u.Update.Labels {
		switch {
		case strings.Contains(l.Add+l.Remove, " "):
			return refuseField("labels", "The label contains spaces which is invalid.")
		case l.Add != "":
			s.bot.AddKeyword(b.Number, l.Add)
		default:
			s.bot.RemoveKeyword(b.Number, l.Remove)
		}
	}
	return noContent
}

func fieldMeta(key string, required bool, allowed []string) object {
	return object{"key": key, "name": key, "required": required, "operations": []string{"set"}, "schema": object{"type": key}, "allowedValues": named(allowed)}
}

func (s *Site) editMeta(*http.Request, standin.Bug) answer {
	return ok(object{"fields": object{
		"labels":     fieldMeta("labels", false, nil),
		"priority":   fieldMeta("priority", false, priorities),
		"components": fieldMeta("components", false, s.world.Components()),
	}})
}

func (s *Site) transitions(r *http.Request, b standin.Bug) answer {
	if b.Closed() {
		return ok(object{"transitions": []object{{"id": toNew, "name": "Reopen", "to": status(standin.StatusNew, false)}}})
	}
	closing := object{"id": toClosed, "name": "Close", "to": status(standin.StatusClosed, true)}
	if r.FormValue("expand") == "transitions.fields" {
		closing["fields"] = object{"resolution": fieldMeta("resolution", true, slices.Sorted(maps.Values(resolutions)))}
	}
	return ok(object{"transitions": []object{{"id": toVerified, "name": "Verify", "to": status("Verified", true)}, closing}})
}

func (s *Site) transition(r *http.Request, b standin.Bug) answer {
	var u update
	if err := json.NewDecoder(r.Body).Decode(&u); err != nil {
		return refuse(http.StatusBadRequest, err.Error())
	}
	switch id := u.Transition.ID; {
	case id == toClosed && !b.Closed():
		return s.close(b, u)
	case u.Fields.Resolution != nil:
		return refuseField("resolution", "Field 'resolution' cannot be set. It is not on the appropriate screen, or unknown.")
	case id == toVerified && !b.Closed():
		s.bot.SetStatus(b.Number, "Verified")
	case id == toNew && b.Closed():
		s.bot.Reopen(b.Number)
	default:
		return refuse(http.StatusBadRequest, "The transition is not valid for this issue.")
	}
	return noContent
}

func (s *Site) close(b standin.Bug, u update) answer {
	for resolution, name := range resolutions {
		if u.Fields.Resolution != nil && u.Fields.Resolution.Name == name {
			s.bot.Close(b.Number, resolution)
			return noContent
		}
	}
	return refuseField("resolution", "A valid resolution is required.")
}

// addLink makes the inward issue a duplicate of the outward one, as Jira does
// although its spec suggests the reverse.
func (s *Site) addLink(r *http.Request) answer {
	var in struct {
		Type                      struct{ Name string }
		InwardIssue, OutwardIssue struct{ ID, Key string }
	}
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
		return refuse(http.StatusBadRequest, err.Error())
	}
	duplicate, found := s.find(in.InwardIssue.ID + in.InwardIssue.Key)
	original, foundToo := s.find(in.OutwardIssue.ID + in.OutwardIssue.Key)
	switch {
	case !found || !foundToo:
		return noIssue
	case in.Type.Name != duplicateLink["name"]:
		return refuse(http.StatusNotFound, "No issue link type with that name was found.")
	}
	s.bot.LinkDuplicate(duplicate.Number, original.Number)
	return answer{status: http.StatusCreated}
}
