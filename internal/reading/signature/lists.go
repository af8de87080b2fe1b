package signature

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// listsFile, at the top of a folder, names the lists of phrases that signatures share.
const listsFile = "phrases.yaml"

// listName stands for a shared list wherever a phrase may stand.
var listName = regexp.MustCompile(`^\$[a-z][a-z0-9-]*$`)

// lists holds the shared phrases, by their names without the dollar sign.
type lists map[string]phrases

// add reads a folder's lists. Each replaces an earlier folder's of the same name.
func (l lists) add(f file) error {
	var more map[string]phrases
	if err := f.Decode(&more); err != nil {
		return err
	}
	for name, ps := range more {
		if slices.ContainsFunc(ps, func(p pattern) bool { return p.list != "" }) {
			return f.Errorf(name, "a shared list cannot name another")
		}
	}
	maps.Copy(l, more)
	return nil
}

// usedIn returns the phrases of the lists that a file may name.
func (l lists) usedIn(data []byte) (used []string) {
	if !bytes.ContainsRune(data, '$') {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(l)) {
		if bytes.Contains(data, []byte("$"+name)) {
			used = append(used, fmt.Sprintf("%s: %q", name, l[name]))
		}
	}
	return used
}

// expand replaces each name of a list with that list's phrases.
func (l lists) expand(m *mistakes, at string, fields ...*phrases) {
	for _, field := range fields {
		var all phrases
		for _, p := range *field {
			switch shared, ok := l[p.list]; {
			case p.list == "":
				all = append(all, p)
			case ok:
				all = append(all, shared...)
			default:
				m.addIf(true, at, "%s has no list $%s%s", listsFile, p.list, suggest(p.list, slices.Sorted(maps.Keys(l))))
			}
		}
		*field = all
	}
}

// useLists expands every field of a signature that takes phrases.
func (s *Signature) useLists(l lists, m *mistakes) {
	for _, c := range s.Checks {
		l.expand(m, "checks."+c.name, c.fields()...)
	}
	for i := range s.Pasted {
		l.expand(m, "pasted", s.Pasted[i].fields()...)
	}
	for i := range s.Affects {
		l.expand(m, "affects", &s.Affects[i].Text)
	}
	for i := range s.Workaround.Steps {
		l.expand(m, "workaround.steps", &s.Workaround.Steps[i].When)
	}
}

func (w *wording) fields() []*phrases {
	return []*phrases{&w.Text, &w.With, &w.Unless, &w.Then, &w.Near, &w.UnlessNear, &w.UnlessThen}
}
