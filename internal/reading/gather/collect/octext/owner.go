package octext

import (
	"cmp"
	"regexp"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// namings are the ways in which a controller names what it makes. A pattern's group is the controller's own name.
var namings = []struct {
	kind    string
	owners  []string
	pattern func() *regexp.Regexp
}{
	{"Pod", []string{"ReplicaSet", "DaemonSet", "Job", "ReplicationController"}, lazily(`^(.+)-` + generated + `{5}$`)},
	{"Pod", []string{"StatefulSet"}, lazily(`^(.+)-\d+$`)},
	// The ReplicaSet between them is often not shown.
	{"Pod", []string{"Deployment"}, lazily(`^(.+)-` + generated + `{6,10}-` + generated + `{5}$`)},
	{"ReplicaSet", []string{"Deployment"}, lazily(`^(.+)-` + generated + `{6,10}$`)},
	{"ReplicationController", []string{"DeploymentConfig"}, lazily(`^(.+)-\d+$`)},
	{"Job", []string{"CronJob"}, lazily(`^(.+)-\d{8,}$`)},
}

// generated fits the characters of the names that Kubernetes makes up.
const generated = `[bcdfghj-np-tv-xz24-9]`

// findOwners links rows, which do not say who owns them, to the workloads that they are named after.
// It also links pods to the nodes that list them.
func (b *builder) findOwners() {
	for _, pod := range b.pods {
		b.findOwner(&pod.value.Object)
		pod.value.Node = cmp.Or(pod.value.Node, b.nodeOf[pod.value.Ref])
	}
	for _, workload := range b.workloads {
		b.findOwner(&workload.value.Object)
	}
}

func (b *builder) findOwner(o *cluster.Object) {
	for _, naming := range namings {
		if naming.kind != o.Kind || o.Owner.Name != "" || len(b.workloads) == 0 {
			continue
		}
		if m := naming.pattern().FindStringSubmatch(o.Name); m != nil {
			for _, kind := range naming.owners {
				if owner := (cluster.Ref{Kind: kind, Namespace: o.Namespace, Name: m[1]}); b.workloads[owner] != nil {
					o.Owner = owner
				}
			}
		}
	}
}

// controllers returns the workloads that a pod belongs to, whether or not they are shown.
func controllers(pod *cluster.Pod) []cluster.Ref {
	all := []cluster.Ref{pod.Owner}
	for _, naming := range namings {
		if m := naming.pattern().FindStringSubmatch(pod.Name); m != nil && naming.kind == "Pod" {
			for _, kind := range naming.owners {
				if ref := (cluster.Ref{Kind: kind, Namespace: pod.Namespace, Name: m[1]}); ref != pod.Owner {
					all = append(all, ref)
				}
			}
		}
	}
	return all
}
