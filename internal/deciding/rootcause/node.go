package rootcause

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

const machineConfigNamespace = "openshift-machine-config-operator"

var pressures = []struct{ condition, lack string }{
	{"DiskPressure", "disk space"}, {"MemoryPressure", "memory"}, {"PIDPressure", "process IDs"},
}

// node returns the worst that is wrong with a node. A cordon alone is someone's choice, and no fault.
func (t *tracer) node(n *cluster.Node) *fault {
	if c := n.Conditions.Get("Ready"); c.Status != "" && !c.IsTrue() && !t.isRebooting(n.Name) {
		return t.notReady(n, c)
	}
	if c := n.Conditions.Get("NetworkUnavailable"); c.IsTrue() && !t.isRebooting(n.Name) {
		f := newFault(n.Object, "node "+n.Name, t.state("without a network", c.Since), c.Since)
		return t.withoutNetwork(f.quotes(words(c)))
	}
	for _, p := range pressures {
		if c := n.Conditions.Get(p.condition); c.IsTrue() {
			f := newFault(n.Object, "node "+n.Name, t.state("short of "+p.lack, c.Since), c.Since).quotes(words(c))
			f.reason, f.predicate, f.key = NodePressure, "is short of "+p.lack, p.condition
			if w, ok := t.warning(n.Ref, "FreeDiskSpaceFailed", "ImageGCFailed"); ok && p.lack == "disk space" {
				f.err = cluster.Quote{Place: w.Place, Text: shorten(w.Text, errorLimit)}
			}
			return f.advises("Find what uses up the "+p.lack+", and free some or add more.", "oc describe node {names}")
		}
	}
	return t.unconfigured(n)
}

func (t *tracer) isRebooting(node string) bool { return slices.Contains(t.Status.Rebooting, node) }

func (t *tracer) notReady(n *cluster.Node, c cluster.Condition) *fault {
	f := newFault(n.Object, "node "+n.Name, t.state("NotReady", c.Since), c.Since).shows(words(c))
	f.predicate = "is NotReady"
	if c.Message == "" && c.Reason == "" {
		f.key = "NotReady"
		return f.advises("The node's conditions would say why.", "oc describe node {names}")
	}
	m := interpret(c.Message)
	f.failsWith(words(c), m)
	if m.reason == NodeNetwork {
		f.Problem += ", with no pod network"
		return t.withoutNetwork(f)
	}
	f.reason, f.key = NodeDown, shape(c.Message)
	f.advises("Read the journal of the kubelet and the runtime.", "oc adm node-logs {names} -u kubelet -u crio")
	if c.Status == "Unknown" || c.Reason == "NodeStatusUnknown" {
		f.predicate = "has stopped reporting"
		f.advises("See on the machine's console, or over SSH, whether it is up and its kubelet runs.",
			"oc get node {names} -o wide")
	}
	return f.because(t.failedUnits(n, c.Since)...)
}

// withoutNetwork lets the network's pods on a node explain that it has none.
func (t *tracer) withoutNetwork(f *fault) *fault {
	f.reason, f.predicate, f.key = NodeNetwork, "has no pod network", string(NodeNetwork)
	f.advises("The log of the network plugin's pod on the node would say why.",
		"oc get pods -A -o wide --field-selector spec.nodeName={name}")
	return f.because(t.networkPods(f.Name)...)
}

// networkPods returns the faults of the pods that give a node its pod network.
// Multus waits for the plugin, so only the first kind that has any counts.
func (t *tracer) networkPods(node string) []*fault {
	for _, family := range profiles()["network"].PodNetwork {
		var faults []*fault
		for i := range t.Pods {
			if p := &t.Pods[i]; p.Node == node && t.family(p) == family {
				faults = append(faults, t.examine(p.Ref)...)
			}
		}
		if faults = explained(faults); len(faults) > 0 {
			return faults
		}
	}
	return nil
}

// unconfigured returns the fault of a node that cannot take its machine configuration.
func (t *tracer) unconfigured(n *cluster.Node) *fault {
	degraded := n.Config == "Degraded" || n.Config == "Unreconcilable"
	draining := n.Config == "Working" && n.Cordoned
	if !degraded && !draining {
		return nil
	}
	f := newFault(n.Object, "node "+n.Name, "cannot apply its machine configuration", t.degradedSince(n))
	f.shows(n.ConfigReason).advises("The log of the node's machine-config-daemon would say more.",
		"oc get pods -n "+machineConfigNamespace+" --field-selector spec.nodeName={name}")
	isDaemon := func(ref cluster.Ref) bool {
		p, ok := t.objects[ref].(*cluster.Pod)
		return ok && p.Node == n.Name && t.family(p) == "machine-config-daemon"
	}
	if draining || strings.Contains(n.ConfigReason.Text, "drain") {
		t.undrained(f, n)
	} else {
		m := interpret(n.ConfigReason.Text)
		f.failsWith(n.ConfigReason, m)
		if n.ConfigReason.Text != "" && m.reason == Unknown && !phrases().vague.MatchString(m.line) {
			f.reason = Error
		}
		if e, ok := t.repeatedError(isDaemon, f.Since); ok && m.reason == Unknown {
			t.repeats(f, e)
		}
	}
	for _, p := range t.Pods {
		if isDaemon(p.Ref) && f.reason == Unknown {
			f.because(explained(t.examine(p.Ref))...)
		}
	}
	if draining && !f.isExplained() {
		return nil
	}
	return f
}

// degradedSince returns when a node's pool began to report it, since the node's annotation has no time.
func (t *tracer) degradedSince(n *cluster.Node) time.Time {
	for _, p := range t.Pools {
		if c := p.Conditions.Get("NodeDegraded"); c.IsTrue() && strings.Contains(c.Message, "Node "+n.Name+" ") {
			return c.Since
		}
	}
	return time.Time{}
}

var refusedEviction = lazily(`error when (?:evicting|waiting for) pods?/? ?\\?"([a-z0-9.-]+)`)

// undrained looks for the pod that keeps a node from draining.
func (t *tracer) undrained(f *fault, n *cluster.Node) {
	f.is(Unknown, "cannot be drained").quotes(n.ConfigReason)
	f.key = "drain"
	f.advises("The controller's log names the pod that will not leave.",
		"oc logs -n "+machineConfigNamespace+" deployment/machine-config-controller -c machine-config-controller")
	for _, log := range t.Logs {
		for _, e := range log.Errors {
			pod := submatch(refusedEviction(), e.Text)
			// Evictions are refused for a while in any drain.
			lasting := n.Config != "Working" || muchLater(e.Last, e.First, recently)
			if pod == "" || log.Namespace != machineConfigNamespace || !lasting || !t.isRecent(e.Last) || !t.mayBeOn(pod, n) {
				continue
			}
			f.is(Error, "cannot be drained of pod "+pod).shows(e.Quote)
			f.err = cluster.Quote{Place: e.Place, Text: shorten(logMessage(e.Text), errorLimit)}
			f.Since = earliest(f.Since, e.First)
			f.advises("See what holds the pod. If it is a disruption budget, make the pod's other replicas ready.",
				"oc get poddisruptionbudgets -A")
			f.because(t.running(func(ref cluster.Ref) bool {
				return t.top(ref).Name == cmp.Or(submatch(deploymentPod(), pod), submatch(otherPod(), pod))
			})...)
		}
	}
}

func (t *tracer) mayBeOn(pod string, n *cluster.Node) bool {
	return !slices.ContainsFunc(t.Pods, func(p cluster.Pod) bool { return p.Name == pod && p.Node != "" && p.Node != n.Name })
}

// nodesOut returns the faults of the nodes that can run no pod, among those that
// something runs on: the masters, or any. Its trouble must not be much older than theirs.
func (t *tracer) nodesOut(runsOn string, since time.Time) []*fault {
	var faults []*fault
	for i := range t.Nodes {
		n := &t.Nodes[i]
		if runsOn == "master" && !isControlPlane(n) || runsOn == "" && !slices.Contains(n.Roles, "worker") {
			continue
		}
		ready := n.Conditions.Get("Ready")
		// A DaemonSet's pods stay on a cordoned node.
		if ready.Status != "" && !ready.IsTrue() || n.Cordoned && runsOn != "every" {
			faults = append(faults, filter(t.examine(n.Ref), func(f *fault) bool { return !muchLater(f.Since, since, recently) })...)
		}
	}
	return faults
}

func isControlPlane(n *cluster.Node) bool {
	return slices.Contains(n.Roles, "master") || slices.Contains(n.Roles, "control-plane")
}
