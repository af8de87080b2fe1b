// Package component says which component of a bug tracker owns a part of a cluster.
//
// The built-in owners are in owners.yaml. A team adds its own, which come first,
// and gives its tracker's names for the built-in ones.
package component

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"sync"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/wildcard"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

//go:embed owners.yaml
var ownersFile []byte

var builtIn = sync.OnceValue(func() (owners []config.Owner) {
	if err := (yamlfile.File{Name: "owners.yaml", Data: ownersFile}).Decode(&owners); err != nil {
		panic(err)
	}
	return owners
})

// A Map finds owners. The zero Map knows the built-in ones.
type Map config.Components

// OfReason returns the component that owns every cause with a reason, or "".
func (m Map) OfReason(reason string) string {
	return m.find(reason, func(o config.Owner) []string { return o.Reasons })
}

// Of returns the component that owns an object, or "".
func (m Map) Of(object cluster.Ref) string {
	var named string
	switch object.Kind {
	case "ClusterOperator":
		named = m.find(object.Name, func(o config.Owner) []string { return o.Operators })
	case "Unit":
		named = m.find(object.Name, func(o config.Owner) []string { return o.Units })
	default:
		named = m.find(object.Namespace+"/"+object.Name, func(o config.Owner) []string { return o.Workloads })
	}
	return cmp.Or(
		named,
		m.find(object.Namespace, func(o config.Owner) []string { return o.Namespaces }),
		m.find(object.Kind, func(o config.Owner) []string { return o.Kinds }),
	)
}

// Name returns what the team's tracker calls a component.
func (m Map) Name(component string) string {
	renamed := slices.Sorted(maps.Keys(m.Names))
	return cmp.Or(m.Names[Spelling(component, renamed)], m.Names[Spelling(Parent(component), renamed)], component)
}

// All lists the components that own something, by the tracker's names for them.
func (m Map) All() []string {
	var all []string
	for _, o := range slices.Concat(m.Owners, builtIn()) {
		all = append(all, m.Name(o.Component))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (m Map) find(name string, patterns func(config.Owner) []string) string {
	fits := func(pattern string) bool { return name != "" && wildcard.Match(pattern, name) }
	for _, owners := range [][]config.Owner{m.Owners, builtIn()} {
		for _, o := range owners {
			if slices.ContainsFunc(patterns(o), fits) {
				return m.Name(o.Component)
			}
		}
	}
	return ""
}
