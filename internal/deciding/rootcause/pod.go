package rootcause

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// pod returns what keeps a pod from running, or from being ready.
func (t *tracer) pod(p *cluster.Pod) *fault {
	terminating := !p.Deleted.IsZero()
	if p.Phase == "Succeeded" || t.isRebooting(p.Node) {
		return nil
	}
	f := t.newPodFault(p)
	switch {
	case terminating:
		f.is(Unknown, t.state("terminating", p.Deleted)).Since = p.Deleted
		if f.because(t.host(p, f)...); len(f.deeper) == 0 && t.isRecent(p.Deleted) {
			return nil
		}
		return f
	case p.Reason == "Evicted":
		f.is(NodePressure, "was evicted").quotes(p.Message)
		f.advises("Free what the message names on the node, or raise the pod's request or limit for it.")
	case p.Phase == "Failed" && p.Message.Text != "":
		f.is(Error, "was stopped by its node").quotes(p.Message)
	case t.isUnscheduled(p):
		return t.unscheduled(f, p)
	case !t.containers(f, p):
		return nil
	}
	if host := t.host(p, f); len(host) > 0 {
		f.deeper = host
	}
	if !f.isExplained() && len(f.deeper) == 0 && t.isNew(p) && !restarts(p) {
		return nil
	}
	return f
}

func (t *tracer) newPodFault(p *cluster.Pod) *fault {
	family := t.family(p)
	subject := "the " + family + " pod"
	switch {
	case p.Name == "":
		subject = "a pod"
	case family == p.Name:
		subject = "pod " + p.Name
	case p.Node != "":
		subject += " on " + p.Node
	}
	since := p.Created
	if ready := p.Conditions.Get("Ready"); !ready.IsTrue() && !ready.Since.IsZero() {
		since = ready.Since
	}
	f := newFault(p.Object, subject, t.state("not ready", since), since)
	f.key = p.Namespace + "/" + family
	return f.advises("The pod's events and state would say why.", "oc describe pod {name} -n {namespace}")
}

// host returns the fault of a pod's node, if that accounts for the pod's.
func (t *tracer) host(p *cluster.Pod, f *fault) []*fault {
	return filter(t.examine(nodeRef(p.Node)), func(node *fault) bool {
		switch node.reason {
		case NodeDown:
			return true
		case NodeNetwork:
			return f.reason == Unknown || f.reason == Probe || f.reason == NodeNetwork || f.reason == Error ||
				Classify(f.err.Text).weight() == saysUnreachable
		case NodePressure:
			return f.reason == NodePressure || f.reason == Unknown
		default:
			return node.key == "NotReady" && f.reason == Unknown
		}
	})
}

// isNew reports whether a pod has hardly had the time to start.
func (t *tracer) isNew(p *cluster.Pod) bool {
	age, ok := t.Age(p.Created)
	return ok && age < 2*time.Minute
}

func restarts(p *cluster.Pod) bool {
	return slices.ContainsFunc(p.Containers, func(c cluster.Container) bool { return c.Restarts > 0 || c.Last.Phase != "" })
}

// oneShot names the pods that static-pod operators run once, and leave behind whatever the outcome.
var oneShot = lazily(`^(?:installer|revision-pruner)-\d+-`)

// isSpent reports whether an object is a pod that has ended for good. It may
// explain what is unhealthy now, but is itself only history.
func (t *tracer) isSpent(ref cluster.Ref) bool {
	p, ok := t.objects[ref].(*cluster.Pod)
	if !ok {
		return false
	}
	ended := slices.ContainsFunc(p.Containers, func(c cluster.Container) bool { return c.State.Phase == cluster.Terminated })
	return p.Phase == "Failed" || p.Reason == "Evicted" || ended && oneShot().MatchString(p.Name)
}

// isLastWord reports whether a spent pod is what a source is about: there are no
// operators or workloads to judge by, and no pod has taken its place.
func (t *tracer) isLastWord(ref cluster.Ref) bool {
	p, _ := t.objects[ref].(*cluster.Pod)
	if len(t.Operators) > 0 || t.objects[t.top(ref)] != nil && t.top(ref) != ref {
		return false
	}
	return !slices.ContainsFunc(t.Pods, func(other cluster.Pod) bool {
		alike := t.family(&other) == t.family(p) || oneShot().MatchString(p.Name)
		return alike && other.Namespace == p.Namespace && !t.isSpent(other.Ref) && !other.Created.Before(p.Created)
	})
}

// containers finds what is wrong with a pod's containers, and reports whether anything is.
func (t *tracer) containers(f *fault, p *cluster.Pod) bool {
	var failing []*fault
	for _, c := range p.Containers {
		candidate := *f
		if t.container(&candidate, p, c) {
			failing = append(failing, &candidate)
			// Nothing runs before an init container is done.
			if c.Init && c.State.Phase != cluster.Running {
				break
			}
		}
	}
	if len(failing) == 0 {
		return p.Phase == "Pending" && t.held(f, p) || p.Conditions.Get("Ready").IsFalse()
	}
	*f = *slices.MaxFunc(failing, func(a, b *fault) int { return clarity(a) - clarity(b) })
	t.blameOthers(f, p)
	return true
}

// clarity orders the faults of one pod's containers. A sidecar fails its probe,
// or cannot connect, because of its neighbour.
func clarity(f *fault) int {
	switch {
	case f.reason == Unknown:
		return 0
	case f.reason == Probe:
		return 1
	case f.reason == Crash && (f.err.Text == "" || Classify(f.err.Text) == Connection):
		return 2
	default:
		return 3
	}
}

// held finds the warning that keeps a scheduled pod from starting. It reports true, for a pod that has not started.
func (t *tracer) held(f *fault, p *cluster.Pod) bool {
	f.is(Unknown, t.state("waiting to start", f.Since))
	warnings := filter(t.warnings[p.Ref], func(w cluster.Warning) bool {
		return !slices.Contains([]string{"FailedScheduling", "Unhealthy", "ProbeError", "BackOff", "NodeNotReady"}, w.Reason)
	})
	if len(warnings) == 0 {
		return true
	}
	// The kubelet follows the telling warning with one that only says that it timed out.
	newest := warnings[len(warnings)-1].Last
	warnings = filter(warnings, func(w cluster.Warning) bool { return !muchLater(newest, w.Last, recently) })
	slices.Reverse(warnings)
	w := slices.MaxFunc(warnings, func(a, b cluster.Warning) int { return Classify(a.Text).weight() - Classify(b.Text).weight() })
	if i := slices.IndexFunc(warnings, func(other cluster.Warning) bool { return isCutFrom(w.Text, other.Text) }); i >= 0 {
		w = warnings[i]
	}
	t.cannotStart(f, p, w.Quote)
	isVolume := slices.Contains([]string{"FailedMount", "FailedAttachVolume", "FailedMapVolume"}, w.Reason)
	if isVolume && f.reason != MissingReference {
		f.is(Volume, "cannot mount a volume").quotes(w.Quote).deeper = nil
		if w.Reason == "FailedAttachVolume" {
			f.is(Volume, "cannot have a volume attached")
		}
		if w.Reason == "FailedAttachVolume" || strings.Contains(w.Text, "rpc error") {
			f.blames = operatorRef("storage")
		}
		f.advises("See where the volume is attached, and what its driver says.", "oc get volumeattachments")
		f.because(t.claimsOf(p)...).because(t.drivers(w.Text, p.Node)...)
	}
	return true
}

var pluginFailed = lazily(`error adding (?:pod \S+ to CNI|container to) network|failed to setup network for sandbox`,
	`netplugin failed|CNI request failed`)

// defaultNetwork fits the failure of the platform's own plugin, as against that of a network which a user added.
var defaultNetwork = lazily(`to network \\*"(?:openshift-)?(ovn-kubernetes|sdn)\\*"`)

// cannotStart explains a pod by the error that kept its sandbox or a container from being made.
func (t *tracer) cannotStart(f *fault, p *cluster.Pod, q cluster.Quote) {
	m := interpret(q.Text)
	if m.reason.weight() < saysWhy && pluginFailed().MatchString(q.Text) && !strings.Contains(q.Text, "network-attachment") {
		m.reason, m.says, m.what = NodeNetwork, "its network plugin fails", ""
	}
	f.is(Unknown, "cannot start").shows(q).failsWith(q, m)
	f.reason = cmp.Or(known(m.reason), Error)
	if plugin := submatch(defaultNetwork(), q.Text); m.reason == NodeNetwork && plugin != "" {
		f.blames = cluster.Ref{Kind: "Log", Namespace: "openshift-" + plugin}
	}
	sandbox := strings.Contains(q.Text, "network")
	if sandbox {
		f.because(t.networkPods(p.Node)...)
	}
	if (m.reason == NodeDown || m.reason == NodeNetwork) && p.Node != "" && len(f.deeper) == 0 {
		// The node may still call itself ready.
		node := newFault(cluster.Object{Ref: nodeRef(p.Node)}, "node "+p.Node, "cannot start pods", f.Since)
		node.advises("Read the journal of the kubelet and the runtime.", "oc adm node-logs {names} -u kubelet -u crio")
		f.because(node.shows(q).failsWith(q, m))
	}
}

// blameOthers looks beyond a pod that runs, but fails for want of something else.
func (t *tracer) blameOthers(f *fault, p *cluster.Pod) {
	if strings.Contains(p.Name, "-guard-") && (f.reason == Probe || f.reason == Unknown) {
		// A guard's probe asks the static pod beside it.
		f.reason = Unknown
		for _, other := range t.Pods {
			if other.Node == p.Node && other.Namespace == p.Namespace && !t.isSpent(other.Ref) {
				f.because(t.examine(other.Ref)...)
			}
		}
		return
	}
	m := interpret(f.err.Text)
	ran := f.reason == Crash || f.reason == Probe
	switch {
	case ran && !f.permanent && !strings.Contains(f.Evidence, "probe failed"):
		f.because(filter(t.behind(m, p.Namespace), func(d *fault) bool { return t.top(d.Ref()) != t.top(p.Ref) })...)
		if o := t.operatorOf(p.Ref); o != nil && len(f.deeper) == 0 && m.reason.weight() < saysWhy && m.reason != Unknown {
			if m.reason != Error || f.reason == Probe {
				t.blameNeeds(o, f, f.Evidence)
			}
		}
	case f.reason == RegistryUnreachable:
		if profiles()["image-registry"].serves.MatchString(f.Evidence) {
			f.because(t.examine(operatorRef("image-registry"))...)
		}
	}
}
