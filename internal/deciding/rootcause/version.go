package rootcause

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// version returns what keeps the ClusterVersion from its release.
func (t *tracer) version(v *cluster.Version) []*fault {
	var faults []*fault
	if c := v.Conditions.Get("ReleaseAccepted"); c.IsFalse() {
		faults = append(faults, t.versionError(v, c, "cannot load the release"))
	}
	failing := v.Conditions.Get("Failing")
	several := strings.HasSuffix(failing.Message, "MultipleErrors") // operators fail, and it does not say which
	passesOn := several || strings.Contains(failing.Message, "Cluster operator") || cluster.AwaitedIn(failing.Message) != nil
	if failing.IsTrue() && !passesOn {
		return append(faults, t.versionError(v, failing, "cannot apply the release"))
	}
	if !failing.IsTrue() && !t.Status.Stalled {
		return faults
	}
	// The condition lags behind the operators, so it is no fault once they are well.
	f := newFault(v.Object, "the cluster version", t.state("held back", failing.Since), failing.Since)
	f.quotes(words(failing)).advises("The operators' conditions would say more.", "oc get clusteroperators -o yaml")
	awaited := slices.Concat(t.Status.StuckOn, nameLike().FindAllString(failing.Message, -1))
	for _, o := range t.Operators {
		if several || slices.Contains(awaited, o.Name) {
			f.deeper = append(f.deeper, t.examine(o.Ref)...)
		}
	}
	if several && len(t.Operators) == 0 {
		f.because(t.nodesOut("every", failing.Since)...)
	}
	if len(f.deeper) > 0 || len(t.Operators) == 0 && failing.IsTrue() {
		faults = append(faults, f)
	}
	return faults
}

func (t *tracer) versionError(v *cluster.Version, c cluster.Condition, predicate string) *fault {
	f := newFault(v.Object, "the cluster version operator", predicate, c.Since).shows(words(c))
	f.advises("Its log would say more.", "oc logs -n openshift-cluster-version deployment/cluster-version-operator")
	isOwn := func(ref cluster.Ref) bool { return ref.Namespace == "openshift-cluster-version" }
	m := interpret(c.Message)
	f.failsWith(words(c), m).because(t.behind(m, "")...)
	if m.reason.weight() <= saysFailure {
		f.because(t.mentioned(c.Message, isOwn)...)
		if e, ok := t.repeatedError(isOwn, c.Since); ok && len(f.deeper) == 0 {
			t.repeats(f, e)
		}
	}
	return f
}
