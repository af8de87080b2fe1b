package rootcause

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// An index finds a snapshot's objects by what refers to them.
type index struct {
	*cluster.Snapshot
	// refs has every object, in the order in which they are examined.
	refs    []cluster.Ref
	objects map[cluster.Ref]any
	meta    map[cluster.Ref]cluster.Object
	// known has the objects by each name and address that a message may use for them.
	known    map[string][]cluster.Ref
	warnings map[cluster.Ref][]cluster.Warning
	// members has the pods and the ReplicaSets of each topmost workload.
	members map[cluster.Ref][]cluster.Ref
}

func newIndex(s *cluster.Snapshot) *index {
	x := &index{
		Snapshot: s,
		objects:  map[cluster.Ref]any{},
		meta:     map[cluster.Ref]cluster.Object{},
		known:    map[string][]cluster.Ref{},
		warnings: map[cluster.Ref][]cluster.Warning{},
		members:  map[cluster.Ref][]cluster.Ref{},
	}
	// A cycle is cut where it is entered. Nodes come first, so that a node's
	// network pod explains the node, and not the other way round.
	for i, o := range s.Nodes {
		x.add(&s.Nodes[i], o.Object, o.Addresses...)
	}
	for i, o := range s.Operators {
		x.add(&s.Operators[i], o.Object)
	}
	for i, o := range s.Pools {
		x.add(&s.Pools[i], o.Object)
	}
	if s.Version != nil {
		x.add(s.Version, s.Version.Object)
	}
	for i, o := range s.Workloads {
		x.add(&s.Workloads[i], o.Object)
	}
	for i, o := range s.Pods {
		x.add(&s.Pods[i], o.Object, o.IP)
	}
	for i, o := range s.Services {
		x.add(&s.Services[i], o.Object, o.IP)
	}
	for i, o := range s.Claims {
		x.add(&s.Claims[i], o.Object)
	}
	for _, ref := range x.refs {
		if top := x.top(ref); top != ref {
			x.members[top] = append(x.members[top], ref)
		}
	}
	for _, w := range s.Warnings {
		x.warnings[w.About] = append(x.warnings[w.About], w)
	}
	return x
}

func (x *index) add(object any, meta cluster.Object, addresses ...string) {
	if x.objects[meta.Ref] != nil {
		return
	}
	x.refs = append(x.refs, meta.Ref)
	x.objects[meta.Ref], x.meta[meta.Ref] = object, meta
	x.known[meta.Name] = append(x.known[meta.Name], meta.Ref)
	for _, address := range addresses {
		// A pod on the host's network has its node's address, which then says nothing of the pod.
		if address != "" && address != meta.Name && len(x.known[address]) == 0 {
			x.known[address] = []cluster.Ref{meta.Ref}
		}
	}
}

func nodeRef(name string) cluster.Ref { return cluster.Ref{Kind: "Node", Name: name} }

func operatorRef(name string) cluster.Ref { return cluster.Ref{Kind: "ClusterOperator", Name: name} }

// Kubernetes makes up the ends of names from these characters.
const generated = `[bcdfghjklmnpqrstvwxz2456789]`

var (
	replicaSetName = lazily(`^(.+)-` + generated + `{6,10}$`)
	deploymentPod  = lazily(`^(.+)-` + generated + `{6,10}-` + generated + `{5}$`)
	otherPod       = lazily(`^(.+)-(?:` + generated + `{5}|\d+)$`)
)

// top returns the topmost workload of a pod or a workload, which need not be in
// the snapshot. Where no owner is given, as in a table, the name tells. A pod
// with no workload is its own top, and so is any other object.
func (x *index) top(ref cluster.Ref) cluster.Ref {
	if ref.Kind == "Pod" {
		ref = x.controller(ref)
	}
	owner := x.meta[ref].Owner
	switch {
	case ref.Kind == "ReplicaSet" && owner.Kind == "Deployment", ref.Kind == "Job" && owner.Kind == "CronJob",
		ref.Kind == "ReplicationController" && owner.Kind == "DeploymentConfig":
		return cluster.Ref{Kind: owner.Kind, Namespace: ref.Namespace, Name: owner.Name}
	case ref.Kind == "ReplicaSet" && replicaSetName().MatchString(ref.Name):
		return cluster.Ref{Kind: "Deployment", Namespace: ref.Namespace, Name: submatch(replicaSetName(), ref.Name)}
	}
	return ref
}

func (x *index) controller(pod cluster.Ref) cluster.Ref {
	in := func(kind, name string) cluster.Ref {
		return cluster.Ref{Kind: kind, Namespace: pod.Namespace, Name: name}
	}
	switch owner := x.meta[pod].Owner; owner.Kind {
	case "Deployment", "ReplicaSet", "ReplicationController", "DaemonSet", "StatefulSet", "Job":
		return in(owner.Kind, owner.Name)
	case "":
		if name := submatch(deploymentPod(), pod.Name); name != "" {
			return in("Deployment", name)
		}
		for _, kind := range []string{"DaemonSet", "StatefulSet", "Job"} {
			if ref := in(kind, submatch(otherPod(), pod.Name)); x.objects[ref] != nil {
				return ref
			}
		}
	}
	return pod
}

// family returns the name that a pod shares with its like: that of its workload
// or, for a static pod, its own without the node's.
func (x *index) family(p *cluster.Pod) string {
	if top := x.top(p.Ref); top != p.Ref {
		return top.Name
	}
	if name, ok := strings.CutSuffix(p.Name, "-"+p.Node); ok {
		return name
	}
	if name := submatch(otherPod(), p.Name); name != "" {
		return name
	}
	return p.Name
}

func (x *index) podsOf(workload cluster.Ref) []*cluster.Pod {
	var pods []*cluster.Pod
	for _, ref := range x.members[workload] {
		if p, ok := x.objects[ref].(*cluster.Pod); ok {
			pods = append(pods, p)
		}
	}
	return pods
}

// warning returns an object's newest warning of some reasons or, with none, of any.
func (x *index) warning(ref cluster.Ref, reasons ...string) (cluster.Warning, bool) {
	for _, w := range slices.Backward(x.warnings[ref]) {
		if len(reasons) == 0 || slices.Contains(reasons, w.Reason) {
			return w, true
		}
	}
	return cluster.Warning{}, false
}

func hasLabels(labels, selector map[string]string) bool {
	for key, want := range selector {
		if got, ok := labels[key]; !ok || got != want {
			return false
		}
	}
	return true
}
