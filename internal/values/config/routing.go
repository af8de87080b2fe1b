package config

import (
	"maps"
	"slices"
	"strings"
)

// Components fits the built-in owners to one team.
type Components struct {
	// Owners are the team's own, and come before the built-in ones.
	Owners []Owner `yaml:"owners"`
	// Names holds the tracker's name for each component that it calls otherwise. A
	// name for "Networking" also serves for each "Networking / ..." that has none.
	Names map[string]string `yaml:"names"`
}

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

// Route configures moving bugs to the component that owns their cause.
type Route struct {
	Feature `yaml:",inline"`
	// From lists the catch-all components, which are the only ones that a bug is moved out of.
	From []string `yaml:"from"`
}

// NoComponent stands in Route.From for the bugs that have no component.
const NoComponent = "none"

// NamedComponents lists the components that the file takes the tracker to have.
func (p *Project) NamedComponents() []string {
	names := slices.DeleteFunc(slices.Clone(p.Route.From), func(c string) bool { return strings.EqualFold(c, NoComponent) })
	for _, o := range p.Components.Owners {
		if _, renamed := p.Components.Names[o.Component]; !renamed {
			names = append(names, o.Component)
		}
	}
	names = slices.AppendSeq(names, maps.Values(p.Components.Names))
	slices.Sort(names)
	return slices.Compact(names)
}

func (p place) routing(project *Project) {
	route, components := p.at("route"), p.at("components")
	route.must(!project.Route.Write || len(project.Route.From) > 0,
		"needs from, the catch-all components to move bugs out of, such as [Unknown]")
	route.at("from").must(!slices.Contains(project.Route.From, ""), "has an empty name; write none for no component")
	for i, o := range project.Components.Owners {
		at := components.at("owners").item(i)
		at.must(len(slices.Concat(o.Reasons, o.Workloads, o.Namespaces, o.Operators, o.Units, o.Kinds)) > 0,
			"must each own something, such as namespaces or operators")
		for j, workload := range o.Workloads {
			at.at("workloads").item(j).must(strings.Contains(workload, "/"), "must be written NAMESPACE/NAME")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(project.Components.Names)) {
		components.at("names").must(project.Components.Names[name] != "", "has no name for "+name)
	}
}
