package component

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A name is a component's, without what people vary: letter case and spaces.
// "Networking / router" is the sub-component router of Networking.
type name struct{ parent, sub string }

func parse(component string) name {
	parent, sub, _ := strings.Cut(strings.ToLower(component), "/")
	tidy := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	return name{tidy(parent), tidy(sub)}
}

// Parent returns a component's name without its sub-component.
func Parent(component string) string {
	parent, _, _ := strings.Cut(component, "/")
	return strings.TrimSpace(parent)
}

// Same reports whether two names are one component's. A tracker may leave out the
// part after the slash, which is then no reason to move a bug.
func Same(a, b string) bool {
	x, y := parse(a), parse(b)
	return x == y || x.parent == y.parent && (x.sub == "" || y.sub == "")
}

// Spelling returns a component as a list spells it, or "" if it is not there.
func Spelling(component string, list []string) string {
	wanted := parse(component)
	if i := slices.IndexFunc(list, func(c string) bool { return parse(c) == wanted }); i >= 0 {
		return list[i]
	}
	return ""
}

// Find returns the tracker's component for a name, or "". That is the parent on a
// tracker which does not divide it.
func Find(component string, offered []string) string {
	parent := parse(component).parent
	if slices.ContainsFunc(offered, func(c string) bool { n := parse(c); return n.parent == parent && n.sub != "" }) {
		return Spelling(component, offered)
	}
	return Spelling(parent, offered)
}

// Like returns the components that a name may have been meant for: those that share
// a part with it, or else those whose parent is a few slips away.
func Like(component string, offered []string) []string {
	typed := parse(component)
	like := slices.DeleteFunc(slices.Clone(offered), func(c string) bool {
		n := parse(c)
		return n.parent != typed.parent && (n.sub == "" || n.sub != cmp.Or(typed.sub, typed.parent))
	})
	if len(like) > 0 || len(offered) == 0 {
		return like
	}
	slips := func(c string) int { return levenshtein.ComputeDistance(typed.parent, parse(c).parent) }
	nearest := slices.MinFunc(offered, func(a, b string) int { return cmp.Compare(slips(a), slips(b)) })
	if slips(nearest) > len(parse(nearest).parent)/3 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(offered), func(c string) bool { return parse(c).parent != parse(nearest).parent })
}
