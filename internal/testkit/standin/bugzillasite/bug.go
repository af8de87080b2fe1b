package bugzillasite

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const defaultComponent = "General"

var resolutions = map[standin.Resolution]string{standin.Fixed: "FIXED", standin.Duplicate: "DUPLICATE", standin.WontFix: "WONTFIX"}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func (s *Site) getBug(r request, b standin.Bug) (object, *apiError) {
	return object{"bugs": []object{s.record(r, b, s.world.Bugs())}, "faults": []object{}}, nil
}

// record needs the other bugs to find the clones, which depend on their original.
func (s *Site) record(r request, b standin.Bug, others []standin.Bug) object {
	assignee := cmp.Or(b.Assignee, "nobody")
	o := object{
		"id": b.Number, "summary": b.Title, "product": product(b), "component": component(b),
		"creator": s.UserID(b.Reporter), "creator_detail": s.account(b.Reporter),
		"assigned_to": s.UserID(assignee), "assigned_to_detail": s.account(assignee),
		"creation_time": stamp(b.Created), "last_change_time": stamp(b.Updated), "groups": strings.Fields(b.Group),
		"status": s.status(b.Status), "resolution": resolutions[b.Resolution], "is_open": !b.Closed(), "dupe_of": nil,
		"priority": s.priority(b.Priority), "severity": s.priority(""), "keywords": realKeywords(b), "whiteboard": whiteboard(b),
		"flags": s.flags(b), "see_also": append([]string{}, b.Fields["external_bugs"]...), "blocks": clones(b, others), "depends_on": []int{},
		"target_milestone": cmp.Or(b.FixVersion(), "---"),
	}
	if s.flavor == Mozilla {
		o["type"] = cmp.Or(b.Type, "defect")
	} else if b.Type != "" {
		o["severity"] = b.Type
	}
	for name, values := range b.Fields {
		if name != Whiteboard && name != "external_bugs" {
			o[name] = strings.Join(values, ", ")
		}
	}
	if b.Resolution == standin.Duplicate && b.DuplicateOf != 0 {
		o["dupe_of"] = b.DuplicateOf
	}
	if b.ClonedFrom != 0 {
		o["depends_on"] = []int{b.ClonedFrom}
	}
	if s.flavor == RedHat {
		asRedHat(r, b, o)
	}
	return r.choose(o)
}

func asRedHat(r request, b standin.Bug, o object) {
	o["component"], o["cf_clone_of"] = []string{component(b)}, nil
	if b.ClonedFrom != 0 {
		o["cf_clone_of"] = b.ClonedFrom
	}
	o["target_milestone"], o["target_release"] = "z1", []string{"---"}
	if len(b.FixVersions) > 0 {
		o["target_release"] = b.FixVersions
	}
	o["sub_components"] = object{}
	if parent, sub := divide(b.Component); sub != "" {
		o["sub_components"] = object{parent: []string{sub}}
	}
	external := []object{}
	for i, site := range b.Fields["external_bugs"] {
		external = append(external, object{"type": object{"description": site}, "ext_bz_bug_id": strconv.Itoa(i + 1)})
	}
	o["external_bugs"], o["see_also"] = external, []string{}
	for _, costly := range []string{"flags", "external_bugs", "sub_components"} {
		if !slices.Contains(r.URL.Query()["extra_fields"], costly) {
			delete(o, costly)
		}
	}
}

func product(b standin.Bug) string {
	if b.Moved {
		return "Elsewhere"
	}
	return Product
}

func component(b standin.Bug) string {
	parent, _ := divide(b.Component)
	return parent
}

func divide(component string) (parent, sub string) {
	parent, sub, _ = strings.Cut(cmp.Or(component, defaultComponent), " / ")
	return parent, sub
}

func (s *Site) status(status string) string {
	if status == standin.StatusClosed && s.flavor != RedHat {
		return "RESOLVED"
	}
	return status
}

func (s *Site) priority(priority string) string {
	return cmp.Or(priority, map[Flavor]string{Upstream: "---", Mozilla: "--", RedHat: "unspecified"}[s.flavor])
}

func (s *Site) flags(b standin.Bug) []object {
	flags := []object{}
	for _, login := range b.NeedInfo {
		flags = append(flags, object{"name": "needinfo", "status": "?", "requestee": s.UserID(login)})
	}
	return flags
}

func clones(b standin.Bug, others []standin.Bug) []int {
	numbers := []int{}
	for _, other := range others {
		if other.ClonedFrom == b.Number {
			numbers = append(numbers, other.Number)
		}
	}
	return numbers
}

func onWhiteboard(keyword string) bool { return slices.Contains(whiteboardWords, keyword) }

func realKeywords(b standin.Bug) []string {
	return slices.DeleteFunc(append([]string{}, b.Keywords...), onWhiteboard)
}

func whiteboard(b standin.Bug) string {
	words := slices.DeleteFunc(slices.Clone(b.Keywords), func(k string) bool { return !onWhiteboard(k) })
	return strings.TrimSpace(strings.Join(slices.Concat(b.Fields[Whiteboard], words), " "))
}

// history goes backwards, since each entry for the whiteboard has all of its text.
func (s *Site) history(_ request, b standin.Bug) (object, *apiError) {
	entries := []object{}
	for _, c := range slices.Backward(b.History) {
		field, removed, added := c.Field, c.From, c.To
		switch {
		case field == standin.FieldKeyword && onWhiteboard(c.From+c.To):
			field, added = Whiteboard, whiteboard(b)
			b.Keywords = append(slices.DeleteFunc(b.Keywords, func(k string) bool { return k == c.To }), strings.Fields(c.From)...)
			removed = whiteboard(b)
		case field == Whiteboard:
			added, b.Fields[Whiteboard] = whiteboard(b), []string{c.From}
			removed = whiteboard(b)
		case field == standin.FieldKeyword:
			field = "keywords"
		case field == standin.FieldPriority:
			removed, added = s.priority(removed), s.priority(added)
		case field == standin.FieldStatus:
			removed, added = s.status(removed), s.status(added)
		case field == standin.FieldResolution:
			removed, added = resolutions[standin.Resolution(removed)], resolutions[standin.Resolution(added)]
		case field == standin.FieldComponent:
			removed, added = component(standin.Bug{Component: removed}), component(standin.Bug{Component: added})
			if removed == added {
				field = "rh_sub_components"
				_, removed = divide(c.From)
				_, added = divide(c.To)
			}
		case field == standin.FieldAssignee:
			field, removed, added = "assigned_to", s.UserID(cmp.Or(removed, "nobody")), s.UserID(cmp.Or(added, "nobody"))
		case field == standin.FieldDuplicateOf:
			// Only a comment tells of this.
			continue
		}
		change := object{"field_name": field, "removed": removed, "added": added}
		entries = append(entries, object{"when": stamp(c.At), "who": s.UserID(c.By), "changes": []object{change}})
	}
	slices.Reverse(entries)
	return object{"bugs": []object{{"id": b.Number, "history": entries}}}, nil
}
