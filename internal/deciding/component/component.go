// Package component says which component of a bug tracker owns a part of a cluster.
//
// The built-in owners are in owners.yaml. A team adds its own, which come first,
// and gives its tracker's names for the built-in ones.
package component

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/wildcard"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

// An Owner is a component, with what it owns. In each name, * stands for any text.
type Owner struct {
	Component string `yaml:"component" need:"yes"`
	// Reasons are those of causes that are this component's, whatever they strike.
	Reasons []string `yaml:"reasons"`
	// Workloads are written NAMESPACE/NAME, and match a workload's pods too.
	Workloads  []string `yaml:"workloads"`
	Namespaces []string `yaml:"namespaces"`
	Operators  []string `yaml:"operators"`
	// Units are services on a host.
	Units []string `yaml:"units"`
	Kinds []string `yaml:"kinds"`
}

//go:embed owners.yaml
var ownersFile []byte

var builtIn = sync.OnceValue(func() (owners []Owner) {
	if err := (yamlfile.File{Name: "owners.yaml", Data: ownersFile}).Decode(&owners); err != nil {
		panic(err)
	}
	return owners
})

// A Map finds owners. The zero Map knows the built-in ones.
type Map struct {
	// Owners are a team's own.
	Owners []Owner
	// Names holds the tracker's name for each component that it calls otherwise.
	Names map[string]string
}

// OfReason returns the component that owns every cause with a reason, or "".
func (m Map) OfReason(reason string) string {
	return m.find(reason, func(o Owner) []string { return o.Reasons })
}

// Of returns the component that owns an object, or "".
func (m Map) Of(object cluster.Ref) string {
	var named string
	switch object.Kind {
	case "ClusterOperator":
		named = m.find(object.Name, func(o Owner) []string { return o.Operators })
	case "Unit":
		named = m.find(object.Name, func(o Owner) []string { return o.Units })
	default:
		named = m.find(object.Namespace+"/"+object.Name, func(o Owner) []string { return o.Workloads })
	}
	return cmp.Or(
		named,
		m.find(object.Namespace, func(o Owner) []string { return o.Namespaces }),
		m.find(object.Kind, func(o Owner) []string { return o.Kinds }),
	)
}

// Name returns what the team's tracker calls a component.
func (m Map) Name(component string) string { return cmp.Or(m.Names[component], component) }

func (m Map) find(name string, patterns func(Owner) []string) string {
	fits := func(pattern string) bool { return name != "" && wildcard.Match(pattern, name) }
	for _, owners := range [][]Owner{m.Owners, builtIn()} {
		for _, o := range owners {
			if slices.ContainsFunc(patterns(o), fits) {
				return m.Name(o.Component)
			}
		}
	}
	return ""
}

// Same reports whether two names are one component's. A tracker may leave out the
// part after the slash, which is then no reason to move a bug.
func Same(a, b string) bool {
	a, subA, _ := strings.Cut(a, "/")
	b, subB, _ := strings.Cut(b, "/")
	equal := func(x, y string) bool { return strings.EqualFold(strings.TrimSpace(x), strings.TrimSpace(y)) }
	return equal(a, b) && (subA == "" || subB == "" || equal(subA, subB))
}
