package config

import (
	"maps"
	"slices"
)

// A Rule recognises bugs by one field.
type Rule struct {
	// Field is keyword, title, status, priority, component, type, or the tracker's
	// own name for another field, such as severity or customfield_12345.
	Field string `yaml:"field"`
	// Is lists values, in any letter case, where * stands for any text. Without
	// it, any value matches.
	Is []string `yaml:"is"`
	// Not lists values, written alike, that never match.
	Not []string `yaml:"not"`
}

// summaryFields are the fields of a Rule that need no extra request.
var summaryFields = []string{"keyword", "title", "status", "priority", "component", "type"}

// ruleLists returns the project's lists of rules, by their keys in the file.
func (p *Project) ruleLists() map[string]*[]Rule {
	return map[string]*[]Rule{"fixPosted": &p.FixPosted, "needInfo": &p.NeedInfo, "stale.exempt": &p.Stale.Exempt}
}

// addBuiltInRules makes each list the given rules, and then the built-in ones that
// are not dropped. Those keep bugs from harm, so writing a rule must not lose them.
func (p *Project) addBuiltInRules(given *Project) {
	builtIn := given.defaults()
	for key, list := range p.ruleLists() {
		kept := slices.DeleteFunc(*builtIn.ruleLists()[key], func(r Rule) bool {
			return slices.Contains(p.DropBuiltIn, key) || slices.Contains(p.DropBuiltIn, key+"."+r.Field)
		})
		*list = slices.Concat(*given.ruleLists()[key], kept)
	}
}

// droppable returns what DropBuiltIn may hold.
func (p *Project) droppable() []string {
	builtIn := p.defaults()
	lists := builtIn.ruleLists()
	var names []string
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		names = append(names, key)
		for _, r := range *lists[key] {
			names = append(names, key+"."+r.Field)
		}
	}
	return names
}
