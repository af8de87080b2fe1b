package rootcause

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// What the scheduler says of the nodes that it rules out.
var (
	lacksResource = lazily(`Insufficient ([\w./-]*\w)|Too many (pods)`)
	hasTaint      = lazily(`had (?:untolerated )?taint \{([^:}]+)`)
	hasSomeTaint  = lazily(`had taints that|had untolerated taint\(s\)`)
	isCordoned    = lazily(`were unschedulable`)
	lacksPort     = lazily(`didn't have free ports`)
	hasNeighbour  = lazily(`didn't (?:match|satisfy) (?:existing )?pods? (?:anti-affinity|affinity|topology spread)`)
	lacksLabel    = lazily(`didn't match (?:Pod's )?node (?:affinity|selector)`)
	lacksVolume   = lazily(`(?i)persistentvolumeclaim|volume node affinity|persistent volumes to bind`,
		`max volume count|no available volume zone|PersistentVolume's node affinity`)
)

func (t *tracer) isUnscheduled(p *cluster.Pod) bool {
	if c := p.Conditions.Get("PodScheduled"); c.Status != "" {
		return c.IsFalse()
	}
	_, refused := t.warning(p.Ref, "FailedScheduling")
	return p.Phase == "Pending" && p.Node == "" && refused
}

// unscheduled explains a pod that fits on no node, by what excludes the nodes that
// it could otherwise use. The scheduler also counts those that it was never meant for.
func (t *tracer) unscheduled(f *fault, p *cluster.Pod) *fault {
	c := p.Conditions.Get("PodScheduled")
	q := words(c)
	if w, ok := t.warning(p.Ref, "FailedScheduling"); ok && q.Text == "" {
		q = w.Quote
	}
	f.Since = cmp.Or(c.Since, f.Since)
	q.Text, _, _ = strings.Cut(q.Text, " preemption:")
	f.is(Unknown, "cannot be scheduled").quotes(q)

	usable := t.usableNodes(p)
	switch {
	case lacksVolume().MatchString(q.Text):
		f.excluded(Volume, "its volume is not available", "See what its claims wait for.", "oc describe pvc -n {namespace}")
		return f.because(t.claimsOf(p)...)
	case t.selectsNoNode(p):
		return f.excluded(NodeSelector, "no node has the labels "+labelList(p.NodeSelector),
			"Correct the node selector, or label the nodes that should run the pod.", "oc get nodes --show-labels")
	}
	crowded := t.crowded(f, p, q.Text)
	if crowded && f.reason != InsufficientResources && t.awaitsRollout(p) {
		return nil
	}
	// Where each node takes one such pod, the node that is closed is what is lacking.
	if !crowded || f.reason != InsufficientResources {
		t.closed(f, p, usable, q.Text)
	}
	if f.reason == Unknown && lacksLabel().MatchString(q.Text) {
		f.excluded(NodeSelector, "no node that is open to it matches its node selector or affinity",
			"Correct the selector or the affinity, or label the nodes that should run the pod.", "oc get nodes --show-labels")
	}
	if f.reason == InsufficientResources && !t.fitsAny(p, usable) {
		return f
	}
	for _, n := range usable {
		blamesState := strings.Contains(q.Text, "node.kubernetes.io/") || hasSomeTaint().MatchString(q.Text)
		if n.Cordoned && isCordoned().MatchString(q.Text) || blamesState && isShut(n) {
			if t.isRebooting(n.Name) {
				return nil
			}
			f.because(t.examine(n.Ref)...)
		}
	}
	return f
}

// awaitsRollout reports whether a pod only waits for the place of another of its
// workload: one that has just been told to leave, or one whose failure has halted the rollout.
func (t *tracer) awaitsRollout(p *cluster.Pod) bool {
	return slices.ContainsFunc(t.podsOf(t.top(p.Ref)), func(other *cluster.Pod) bool {
		return !other.Deleted.IsZero() && t.isRecent(other.Deleted) && t.isRecent(p.Created) || t.isLooping(other.Ref)
	})
}

// isShut reports whether a node's state, and not its purpose, keeps pods off it.
func isShut(n *cluster.Node) bool {
	ready := n.Conditions.Get("Ready")
	return ready.Status != "" && !ready.IsTrue() ||
		slices.ContainsFunc(n.Taints, func(taint cluster.Taint) bool { return strings.HasPrefix(taint.Key, "node.kubernetes.io/") })
}

func (f *fault) excluded(reason Reason, why, advice string, commands ...string) *fault {
	return f.is(reason, "cannot be scheduled because "+why).advises(advice, commands...)
}

// crowded explains a pod by what is already on the nodes, and reports whether that does.
func (t *tracer) crowded(f *fault, p *cluster.Pod, said string) bool {
	switch resource := submatch(lacksResource(), said); {
	case resource == "pods":
		f.excluded(InsufficientResources, "the nodes that it could use run as many pods as they may", "Add a node, or remove pods.")
	case resource != "":
		why := "no node that it could use has enough " + resource + " free"
		if asked := request(p, resource); asked != "" {
			why += " for a request of " + asked
		}
		f.excluded(InsufficientResources, why, "Lower the request, free some on a node, or add a node.", "oc describe nodes")
	case lacksPort().MatchString(said):
		f.excluded(HostPort, "its host ports are taken on every node that it could use",
			"Each node can run one such pod. Add a node, lower the replicas, or move what else holds the ports.")
	case hasNeighbour().MatchString(said):
		f.excluded(AntiAffinity, "its rules on neighbouring pods exclude every node that it could use",
			"Add a node, or lower the replicas. If there are enough nodes, check the labels that tell them apart.",
			"oc get nodes -L kubernetes.io/hostname,topology.kubernetes.io/zone")
	default:
		return false
	}
	return true
}

// closed explains a pod by a cordon or a taint on nodes that it is meant for.
func (t *tracer) closed(f *fault, p *cluster.Pod, usable []*cluster.Node, said string) {
	var cordoned, tainted []string
	var key string
	for _, n := range usable {
		if n.Cordoned {
			cordoned = append(cordoned, n.Name)
		} else if taint, ok := untolerated(p, n); ok && (strings.Contains(said, "{"+taint.Key+":") || hasSomeTaint().MatchString(said)) {
			tainted, key = append(tainted, n.Name), taint.Key
		}
	}
	if key == "" && f.reason == Unknown {
		key = namedTaint(said, len(usable) == 0 && !isCordoned().MatchString(said) && !lacksLabel().MatchString(said))
	}
	// A taint that sets nodes aside for other work is no lack, if the pod had others to try.
	dedicated := f.reason != Unknown && strings.HasPrefix(key, "node-role.kubernetes.io/")
	switch {
	case len(cordoned) > 0 && len(cordoned) >= len(tainted) && isCordoned().MatchString(said):
		f.excluded(Cordoned, "what it could use is cordoned: "+list(cordoned), "Uncordon, once the work that needed the cordon is done.")
		f.advice = fill(f.advice+"\n  oc adm uncordon {nodes}", "{nodes}", cordoned...)
		f.key = "cordon"
	case key != "" && !dedicated:
		why := "it does not tolerate the taint " + key
		if len(tainted) > 0 {
			why += " on " + list(tainted)
		}
		if len(usable) == 1 && len(tainted) == 1 && len(p.NodeSelector) > 0 {
			why += ", the only node that its selector allows"
		}
		f.excluded(Taint, why, "Remove the taint, or have the pod tolerate it.",
			"oc get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints")
		f.key = key
	case f.reason == Unknown && len(t.Nodes) == 0 && isCordoned().MatchString(said):
		f.excluded(Cordoned, "the nodes that it could use are cordoned", "See which they are, and why.", "oc get nodes")
	case f.reason == Unknown && hasSomeTaint().MatchString(said) && !lacksLabel().MatchString(said):
		f.excluded(Taint, "it does not tolerate the nodes' taints", "Remove the taints, or have the pod tolerate them.")
	}
}

// namedTaint returns a taint from the scheduler's message. That of the control plane counts only on request.
func namedTaint(said string, orControlPlane bool) string {
	var fallback string
	for _, m := range hasTaint().FindAllStringSubmatch(said, -1) {
		if !isControlPlaneKey(m[1]) {
			return m[1]
		}
		if orControlPlane {
			fallback = m[1]
		}
	}
	return fallback
}

func isControlPlaneKey(key string) bool {
	return key == "node-role.kubernetes.io/master" || key == "node-role.kubernetes.io/control-plane"
}

// usableNodes returns the nodes that a pod is meant for: those that its selector
// allows, and of the control plane only if it asks for that, or they also take work.
func (t *tracer) usableNodes(p *cluster.Pod) []*cluster.Node {
	asks := slices.ContainsFunc(p.Tolerations, func(taint cluster.Taint) bool { return isControlPlaneKey(taint.Key) })
	for key := range p.NodeSelector {
		asks = asks || isControlPlaneKey(key) || key == "kubernetes.io/hostname"
	}
	var usable []*cluster.Node
	for i := range t.Nodes {
		n := &t.Nodes[i]
		selected := len(n.Labels) == 0 || hasLabels(n.Labels, p.NodeSelector)
		if selected && (asks || !isControlPlane(n) || slices.Contains(n.Roles, "worker") || len(t.Nodes) == 1) {
			usable = append(usable, n)
		}
	}
	return usable
}

func (t *tracer) selectsNoNode(p *cluster.Pod) bool {
	return t.ListsAll("Node", "") && len(t.Nodes) > 0 && !slices.ContainsFunc(t.Nodes, func(n cluster.Node) bool {
		return len(n.Labels) == 0 || hasLabels(n.Labels, p.NodeSelector)
	})
}

func untolerated(p *cluster.Pod, n *cluster.Node) (cluster.Taint, bool) {
	for _, taint := range n.Taints {
		tolerated := slices.ContainsFunc(p.Tolerations, func(by cluster.Taint) bool {
			return !differ(by.Key, taint.Key) && !differ(by.Value, taint.Value) && !differ(by.Effect, taint.Effect)
		})
		if !tolerated && taint.Effect != "PreferNoSchedule" {
			return taint, true
		}
	}
	return cluster.Taint{}, false
}

// request returns the largest request for a resource among a pod's containers.
func request(p *cluster.Pod, resource string) string {
	var largest string
	for _, c := range p.Containers {
		if asked := c.Requests[resource]; quantity(asked) > quantity(largest) {
			largest = asked
		}
	}
	return largest
}

// fitsAny reports whether any of the nodes might hold a pod if it were empty.
func (t *tracer) fitsAny(p *cluster.Pod, nodes []*cluster.Node) bool {
	return slices.ContainsFunc(nodes, func(n *cluster.Node) bool {
		for resource, has := range n.Allocatable {
			if quantity(request(p, resource)) > quantity(has) {
				return false
			}
		}
		return true
	})
}
