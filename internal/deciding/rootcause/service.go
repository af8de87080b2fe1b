package rootcause

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// service returns why a service has no endpoints: its pods fail, or it selects none.
func (t *tracer) service(s *cluster.Service) *fault {
	if !s.NoEndpoints {
		return nil
	}
	f := newFault(s.Object, "service "+s.Name, "has no endpoints", time.Time{})
	f.advises("The service's selector and the pods' labels would say why.",
		"oc describe service {name} -n {namespace}", "oc get pods -n {namespace} --show-labels")
	selects := func(labels map[string]string) bool { return len(s.Selector) > 0 && hasLabels(labels, s.Selector) }

	var backends []cluster.Ref
	var namesake *cluster.Pod
	for i := range t.Pods {
		switch p := &t.Pods[i]; {
		case p.Namespace != s.Namespace || t.isSpent(p.Ref):
		case selects(p.Labels), t.family(p) == s.Name && (len(p.Labels) == 0 || len(s.Selector) == 0):
			backends = append(backends, p.Ref, t.top(p.Ref))
		case t.family(p) == s.Name:
			namesake = p
		}
	}
	for _, w := range t.Workloads {
		if w.Namespace == s.Namespace && w.Desired > 0 && (selects(w.Selector) || w.Name == s.Name && namesake == nil) {
			backends = append(backends, t.top(w.Ref))
		}
	}
	for _, ref := range backends {
		f.because(t.examine(ref)...)
	}
	switch {
	case len(f.deeper) > 0:
		return f
	case len(backends) > 0:
		// Its pods are well, or still starting.
		return nil
	case len(s.Selector) == 0 || !t.hasLabelledPods(s.Namespace):
		return f
	case t.isLeftover(s):
		return nil
	}
	predicate := "selects " + labelList(s.Selector) + ", which no running pod has"
	if namesake != nil {
		has := map[string]string{}
		for key := range s.Selector {
			if value, ok := namesake.Labels[key]; ok {
				has[key] = value
			}
		}
		if len(has) > 0 {
			predicate += ": pod " + namesake.Name + " has " + labelList(has)
		}
	}
	return f.is(NoEndpoints, predicate).advises("Correct the selector, or start the pods that it is meant for.",
		"oc get pods -n {namespace} --show-labels")
}

// isLeftover reports whether a service is one of many, and no pod has a name like its own.
func (t *tracer) isLeftover(s *cluster.Service) bool {
	const few = 3
	return len(t.Services) > few && !slices.ContainsFunc(t.Pods, func(p cluster.Pod) bool {
		family := t.family(&p)
		return p.Namespace == s.Namespace && (strings.Contains(family, s.Name) || strings.Contains(s.Name, family))
	})
}

// deadServices returns the faults of some services whose selectors miss their pods.
func (t *tracer) deadServices(chosen func(cluster.Ref) bool) []*fault {
	var faults []*fault
	for _, s := range t.Services {
		if chosen(s.Ref) {
			faults = append(faults, filter(t.examine(s.Ref), func(f *fault) bool { return f.reason == NoEndpoints })...)
		}
	}
	return faults
}

// hasLabelledPods reports whether the source shows enough of a namespace's pods to say what a selector misses.
func (t *tracer) hasLabelledPods(namespace string) bool {
	pods := filter(t.Pods, func(p cluster.Pod) bool { return p.Namespace == namespace })
	if len(pods) == 0 {
		return t.ListsAll("Pod", namespace)
	}
	return slices.ContainsFunc(pods, func(p cluster.Pod) bool { return len(p.Labels) > 0 })
}
