// Package rootcause traces what is unhealthy in a cluster down to its cause, as
// an engineer would: from an operator to its workload, to a pod, to its node, to
// the one line that says why.
//
// There are three steps.
//
//   - Each kind of object has a file here that says what is wrong with such an
//     object, as a fault, and which other objects' faults would explain it. An
//     object is examined once, so the faults form a graph without cycles.
//   - The faults that nothing deeper explains are the causes. Those that are one
//     problem fold into one, which has the longest way down to it as its chain,
//     and every other fault above it as an effect.
//   - One ranking orders the causes.
//
// Only what is unhealthy now has a fault. Events and logs never make one; they
// explain one. The exception is what a person quotes, which is what they mean to
// report (excerpt.go). Where the data ends, the chain ends with the reason [Unknown].
//
// What operators run and need is in operators.yaml, and what the words of an
// error mean is in phrases.yaml.
package rootcause

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// recently is how long ago something may have happened and still be the present state.
const recently = 10 * time.Minute

// Trace returns the causes of what is unhealthy, the likeliest first, and never
// nil. Chains also start from the named objects, which are those of confirmed findings.
func Trace(s *cluster.Snapshot, named []cluster.Ref) []Cause {
	if s == nil {
		return []Cause{}
	}
	t := &tracer{index: newIndex(withReported(s)), named: named, faults: map[cluster.Ref][]*fault{}}
	t.hasOperators, t.excerpts = len(s.Operators) > 0, t.excerptFaults()
	var all, starts []*fault
	for _, ref := range t.refs {
		faults := t.examine(ref)
		all = append(all, faults...)
		starts = append(starts, filter(faults, t.startsChain)...)
	}
	logs := t.standingExcerpts(starts)
	return withInstall(s, t.causes(append(starts, logs...), append(all, logs...)))
}

type tracer struct {
	*index
	named  []cluster.Ref
	faults map[cluster.Ref][]*fault
	// excerpts are the faults that only some quoted words tell of.
	excerpts []*fault
	// hasOperators is set if the source has operators to judge by, beyond those that it quotes.
	hasOperators bool
}

// examine returns what is wrong with an object. While that is being worked out
// the object has no faults, which is what breaks a cycle.
func (t *tracer) examine(ref cluster.Ref) []*fault {
	if faults, seen := t.faults[ref]; seen {
		return faults
	}
	t.faults[ref] = nil
	var faults []*fault
	switch o := t.objects[ref].(type) {
	case *cluster.Version:
		faults = t.version(o)
	case *cluster.Operator:
		faults = t.operator(o)
	case *cluster.Pool:
		faults = append(faults, t.pool(o))
	case *cluster.Node:
		faults = append(faults, t.node(o))
	case *cluster.Workload:
		faults = t.workload(o)
	case *cluster.Pod:
		faults = append(faults, t.pod(o))
	case *cluster.Service:
		faults = append(faults, t.service(o))
	case *cluster.Claim:
		faults = append(faults, t.claim(o))
	}
	t.faults[ref] = filter(faults, func(f *fault) bool { return f != nil })
	return t.faults[ref]
}

// startsChain reports whether a fault is worth a cause of its own. The others
// appear only as links and effects.
func (t *tracer) startsChain(f *fault) bool {
	ref := f.Ref()
	switch {
	case isClusterWide(f.Kind):
		return true
	case t.isSpent(ref):
		return t.isLastWord(ref)
	case slices.Contains(t.named, ref):
		return true
	case f.Kind == "PersistentVolumeClaim":
		return !t.hasOperators && len(t.Pods) == 0
	case !t.hasOperators:
		return true
	default:
		// An operator that is down cannot say so, and one that OLM installed has no ClusterOperator.
		lasts := f.crashes && t.isLooping(ref) || !t.isRecent(f.Since) && f.isExplained()
		return lasts && t.isPlatform(ref) && !isJob(t.top(ref).Kind) && f.Kind != "Service"
	}
}

func isClusterWide(kind string) bool {
	return slices.Contains([]string{"ClusterVersion", "ClusterOperator", "MachineConfigPool", "Node", "Unit"}, kind)
}

func isJob(kind string) bool { return kind == "Job" || kind == "CronJob" }

// isPlatform reports whether an object belongs to the platform, or to an operator.
func (t *tracer) isPlatform(ref cluster.Ref) bool {
	if isClusterWide(ref.Kind) || strings.HasPrefix(ref.Namespace, "openshift-") || ref.Namespace == "kube-system" {
		return true
	}
	top := t.top(ref)
	meta := t.meta[top]
	if meta.Owner.Kind == "ClusterServiceVersion" || meta.Labels["olm.owner"] != "" {
		return true
	}
	return strings.HasSuffix(top.Name, "-operator") || strings.HasSuffix(top.Name, "-controller-manager") ||
		ref.Namespace == "" && t.operatorOf(ref) != nil
}

// isRecent reports whether something happened in the last minutes, or may have.
func (t *tracer) isRecent(when time.Time) bool {
	age, _ := t.Age(when)
	return age <= recently
}
