package rootcause

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// workload returns the faults of a topmost workload: that its pods fail, and
// that they cannot be created. A Deployment speaks for its ReplicaSets.
func (t *tracer) workload(w *cluster.Workload) []*fault {
	if top := t.top(w.Ref); top != w.Ref && t.objects[top] != nil || t.isFinished(w) {
		return nil
	}
	var live, spent []*fault
	for _, p := range t.podsOf(t.top(w.Ref)) {
		if t.isSpent(p.Ref) {
			spent = append(spent, t.examine(p.Ref)...)
		} else {
			live = append(live, t.examine(p.Ref)...)
		}
	}
	short := w.Ready < w.Desired || w.Conditions.Get("Failed").IsTrue()
	refused := t.refused(w)
	if len(live) == 0 && (refused != nil || !short) {
		return []*fault{refused}
	}

	f := t.newWorkloadFault(w).because(live...)
	f.advises("Its pods and its events would say more.", "oc get pods,events -n {namespace}")
	if short && len(explained(live)) == 0 {
		f.because(spent...)
	}
	if len(f.deeper) == 0 && w.Kind == "DaemonSet" {
		f.because(t.nodesOut("every", time.Time{})...)
	}
	if len(f.deeper) == 0 && t.isStarting(w) {
		return nil
	}
	for _, d := range f.deeper {
		f.Since = earliest(f.Since, d.Since)
	}
	if refused != nil && !f.isExplained() {
		return []*fault{refused}
	}
	return []*fault{f, refused}
}

func (t *tracer) newWorkloadFault(w *cluster.Workload) *fault {
	predicate := fmt.Sprintf("has %d of %s ready", w.Ready, count(w.Desired, "pod"))
	switch {
	case isJob(w.Kind):
		predicate = "has not completed"
	case w.Ready >= w.Desired:
		predicate = "has a failing pod"
	}
	f := newFault(w.Object, strings.ToLower(w.Kind)+" "+w.Name, predicate, time.Time{})
	for _, c := range w.Conditions {
		if c.Type == "Failed" && c.IsTrue() || (c.Type == "Available" || c.Type == "Progressing") && c.IsFalse() {
			f.shows(words(c)).Since = earliest(f.Since, c.Since)
		}
	}
	return f
}

// isStarting reports whether a workload is short only of pods that are too new to
// judge, or of those on a node that is rebooting.
func (t *tracer) isStarting(w *cluster.Workload) bool {
	return len(t.Status.Rebooting) > 0 || slices.ContainsFunc(t.podsOf(w.Ref), func(p *cluster.Pod) bool { return t.isNew(p) })
}

// isFinished reports whether a job has completed, or a later run of it has begun.
func (t *tracer) isFinished(w *cluster.Workload) bool {
	if w.Kind != "Job" {
		return false
	}
	top := t.top(w.Ref)
	return w.Conditions.Get("Complete").IsTrue() || slices.ContainsFunc(t.members[top], func(other cluster.Ref) bool {
		return other.Kind == "Job" && t.meta[other].Created.After(w.Created)
	})
}

// refused returns the fault of a workload whose pods the API will not admit.
func (t *tracer) refused(w *cluster.Workload) *fault {
	for _, ref := range append([]cluster.Ref{w.Ref}, t.members[w.Ref]...) {
		member, ok := t.objects[ref].(*cluster.Workload)
		if !ok {
			continue
		}
		if q, since := t.refusal(member); q.Text != "" {
			f := newFault(w.Object, strings.ToLower(w.Kind)+" "+w.Name, "cannot create its pods", since).shows(q)
			m := interpret(q.Text)
			return f.failsWith(q, m).because(t.behind(m, w.Namespace)...)
		}
	}
	return nil
}

// refusal returns why a workload cannot create pods now. An event no longer
// counts once a pod has been created after it.
func (t *tracer) refusal(w *cluster.Workload) (cluster.Quote, time.Time) {
	c := w.Conditions.Get("ReplicaFailure")
	if c.IsTrue() && c.Message != "" {
		return words(c), c.Since
	}
	event, ok := t.warning(w.Ref, "FailedCreate")
	if !ok || c.IsTrue() {
		return event.Quote, event.First
	}
	pods := filter(t.podsOf(t.top(w.Ref)), func(p *cluster.Pod) bool {
		return strings.HasPrefix(p.Name, w.Name+"-") && p.Deleted.IsZero() && !t.isSpent(p.Ref)
	})
	created := slices.ContainsFunc(pods, func(p *cluster.Pod) bool { return muchLater(p.Created, event.Last, time.Minute) })
	// A controller backs off for up to 17 minutes between tries.
	age, _ := t.Age(event.Last)
	if w.Ready >= w.Desired || len(pods) >= w.Desired || created || age > time.Hour {
		return cluster.Quote{}, time.Time{}
	}
	return event.Quote, earliest(event.First, event.Last)
}
