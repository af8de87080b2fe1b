package rootcause

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// blameNeeds lets the operators that one needs explain its fault, or that of its
// pod. They do if its words point at them, or if they are unavailable and it says no more than that it cannot reach something.
func (t *tracer) blameNeeds(o *cluster.Operator, f *fault, said string) {
	reason := Classify(said)
	var needed []*fault
	for _, name := range t.needs(o) {
		other, ok := t.objects[operatorRef(name)].(*cluster.Operator)
		if !ok || len(other.Unhealthy()) == 0 {
			continue
		}
		direct := slices.Contains(t.profile(o).Needs, name)
		pointsAt := profiles()[name].serves.MatchString(said)
		down := other.Conditions.Get("Available").IsFalse()
		for _, d := range t.examine(other.Ref) {
			// One that only fails to write an object still serves.
			serves := !down && d.endsIn(func(end *fault) bool { return end.Kind == "ClusterOperator" && end.reason.weight() == saysWhy })
			silent := direct && strings.TrimSpace(said) == "" && f.Kind != "Pod"
			unreached := direct && reason == Connection && !namesHost(said) && (down || d.endsIn(t.isBroken))
			if !serves && !muchLater(d.Since, f.Since, inertia) && (pointsAt || silent || unreached) {
				needed = append(needed, d)
			}
		}
	}
	if len(needed) > 0 && f.Kind != "Pod" && len(explained(needed)) == 0 && len(f.deeper) == 0 {
		// A failed connection to what is known to be unhealthy is no cause, even where the data ends there.
		f.reason = Unknown
	}
	f.because(needed...)
}

var hostName = lazily(`https?://[a-z]`)

func namesHost(text string) bool { return hostName().MatchString(text) }

// needs returns the operators that one needs, and those that all do.
func (t *tracer) needs(o *cluster.Operator) []string {
	needs := slices.Clone(t.profile(o).Needs)
	for _, name := range operatorNames() {
		if p := profiles()[name]; p.Basic && name != o.Name && !slices.Contains(p.Needs, o.Name) {
			needs = append(needs, name)
		}
	}
	return needs
}

// presumeNeed lets an operator that the source does not show explain a fault, if
// that is a call to what it serves which got no answer.
func (t *tracer) presumeNeed(operator string, f *fault, said string) {
	unanswered := f.reason == Connection || f.reason.weight() < saysUnreachable && phrases().unanswered.MatchString(said)
	if !unanswered || len(f.deeper) > 0 || t.ListsAll("ClusterOperator", "") || phrases().shortfall.MatchString(said) {
		return
	}
	if strings.Contains(f.err.Text, "currently unable to handle the request") {
		said = f.err.Text // an aggregated API's answer, whatever else the operator cannot reach
	}
	said = conditionName().ReplaceAllString(said, "") // a controller's name does not say what it called
	for _, name := range profiles()[operator].Needs {
		if !profiles()[name].serves.MatchString(said) {
			continue
		}
		if t.objects[operatorRef(name)] == nil {
			need := newFault(cluster.Object{Ref: operatorRef(name), Place: f.Place}, "the "+name+" operator", "", f.Since)
			need.is(f.reason, "serves what "+f.subject+" cannot reach").err = f.err
			f.deeper = []*fault{need.advises("Its conditions and pods would say whether it is at fault, or the way to it.",
				"oc adm inspect clusteroperator/{name}")}
		}
		return
	}
}
