package collect

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A focus is where the trouble is. It decides what else is worth keeping.
type focus struct {
	// objects are the unhealthy ones and their owners.
	objects map[cluster.Ref]bool
	// operators has the namespaces of unhealthy operators, and nodes the names of
	// unhealthy nodes, each with the time at which its trouble began.
	operators, nodes map[string]time.Time
	// namespaces are those of the objects and of the operators.
	namespaces map[string]bool
	// everything is set for a source that is kept whole.
	everything bool
}

func newFocus(s *cluster.Snapshot) *focus {
	f := &focus{
		objects: map[cluster.Ref]bool{}, namespaces: map[string]bool{},
		operators: map[string]time.Time{}, nodes: map[string]time.Time{},
	}
	if s.Version != nil && s.Version.Conditions.Get("Failing").IsTrue() {
		f.addOperator(s.Version.Ref, s.Version.Conditions.Get("Failing"), "openshift-cluster-version")
	}
	for _, o := range s.Operators {
		bad := o.Unhealthy()
		if slices.Contains(s.Status.StuckOn, o.Name) && len(bad) == 0 {
			bad = append(bad, o.Conditions.Get("Progressing"))
		}
		for _, c := range bad {
			// One that never started has yet to name its namespaces.
			f.addOperator(o.Ref, c, append([]string{"openshift-" + o.Name, "openshift-" + o.Name + "-operator"}, o.Namespaces...)...)
		}
	}
	for _, p := range s.Pools {
		if c, degraded := p.Degradation(); degraded {
			f.addOperator(p.Ref, c, "openshift-machine-config-operator")
		}
	}
	for _, n := range s.Nodes {
		if nodeTrouble(&n).reason != "" {
			f.objects[n.Ref], f.nodes[n.Name] = true, n.Conditions.Get("Ready").Since
		}
	}
	return f
}

func (f *focus) addOperator(ref cluster.Ref, bad cluster.Condition, namespaces ...string) {
	f.objects[ref] = true
	for _, namespace := range namespaces {
		f.namespaces[namespace], f.operators[namespace] = true, gather.Earliest(f.operators[namespace], bad.Since)
	}
}

func (f *focus) add(o *cluster.Object) {
	f.objects[o.Ref], f.namespaces[o.Namespace] = true, true
	if o.Owner.Kind != "" && o.Owner.Kind != "Node" {
		f.objects[o.Owner] = true
	}
}

func (f *focus) shows(namespace string) bool { return f.everything || f.namespaces[namespace] }
