package bugzillasite

import (
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// validLogin confirms only the account's own spelling of its login.
func (s *Site) validLogin(r request) (object, *apiError) {
	return object{"result": r.signedIn && r.FormValue("login") == s.UserID(standin.Bot)}, nil
}

// getUser lists only the caller's own groups, and filters only by those.
func (s *Site) getUser(r request) (object, *apiError) {
	login, known := strings.CutSuffix(strings.ToLower(r.FormValue("names")), domain)
	if !known {
		return nil, failure(51, "There is no user named '%s'.", r.FormValue("names"))
	}
	u, groups := s.account(login), s.world.Account(login).Groups
	u["groups"] = []object{}
	if login == standin.Bot && r.signedIn {
		u["groups"], groups = named(botGroups), botGroups
	}
	member := len(r.Form["groups"]) == 0
	for _, group := range r.Form["groups"] {
		if !r.signedIn || !slices.Contains(botGroups, group) {
			return nil, failure(804, "The group you specified, %s, is not valid here.", group)
		}
		member = member || slices.Contains(groups, group)
	}
	if !member {
		return object{"users": []object{}}, nil
	}
	return object{"users": []object{r.choose(u)}}, nil
}

func (s *Site) account(login string) object {
	return object{"name": s.UserID(login), "email": s.UserID(login), "real_name": login}
}

// getProduct leaves out a product that does not exist, without an error.
func (s *Site) getProduct(r request) (object, *apiError) {
	products, subs := []object{}, s.components()
	components := named(slices.Collect(maps.Keys(subs)))
	for _, c := range components {
		if c["is_active"] = true; s.flavor == RedHat {
			c["sub_components"] = named(subs[c["name"].(string)])
		}
	}
	components = append(components, object{"name": "Retired", "is_active": false})
	if slices.Contains(r.URL.Query()["names"], Product) {
		products = append(products, object{"name": Product, "components": components})
	}
	return object{"products": products}, nil
}

// components returns the sub-components of each component. Only Red Hat has any.
func (s *Site) components() map[string][]string {
	subs := map[string][]string{defaultComponent: nil}
	for _, c := range s.world.Components() {
		if parent, sub := divide(c); sub != "" && s.flavor == RedHat {
			subs[parent] = append(subs[parent], sub)
		} else {
			subs[parent] = slices.Clip(subs[parent])
		}
	}
	return subs
}

func (s *Site) getField(r request) (object, *apiError) {
	values, ok := map[string][]string{"keywords": s.keywords(), "priority": s.priorities()}[r.PathValue("field")]
	if !ok {
		return nil, failure(51, "There is no such field.")
	}
	return object{"fields": []object{{"name": r.PathValue("field"), "values": named(values)}}}, nil
}

// keywords are those that an administrator has defined, as any that a bug has must be.
func (s *Site) keywords() []string {
	keywords := slices.Clone(definedKeywords)
	for _, b := range s.world.Bugs() {
		keywords = append(keywords, realKeywords(b)...)
	}
	return keywords
}

func (s *Site) priorities() []string {
	p, _ := s.Project("")
	return append(p.Priorities, s.priority(""))
}

func named(names []string) []object {
	objects := []object{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		objects = append(objects, object{"name": name})
	}
	return objects
}
