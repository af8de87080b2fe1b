package collect

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// Snapshot ends the collection. now is the source's own time, and clock says what
// sort it is. If it is zero, a time is inferred. An update that has made no progress
// for idle is stalled. The caller redacts the snapshot.
func (c *Collector) Snapshot(now time.Time, clock cluster.Clock, idle time.Duration) *cluster.Snapshot {
	s := &cluster.Snapshot{
		Now: now, Clock: clock, Platform: cmp.Or(c.platforms.keepAll(keptSmall)...),
		Operators: c.operators.keepAll(keptLarge), Pools: c.pools.keepAll(keptSmall), Nodes: c.keepNodes(),
		StorageClasses: c.classes.keepAll(keptSmall), NodeEvents: c.warnings.nodeEvents, Crashes: c.crashes.all,
	}
	if versions := c.versions.keepAll(keptLarge); len(versions) > 0 {
		s.Version = &versions[0]
	}
	if now.IsZero() {
		c.inferTime(s)
	}
	s.Status = s.Assess(idle)

	f := newFocus(s)
	f.everything = c.handpicked || len(c.pods.rows)+len(c.workloads.rows)+len(c.services.rows) <= smallSource
	c.keepUnwell(s, f)
	c.keepWell(s, f)
	s.Warnings, s.Logs = c.warnings.explaining(f), c.explainingLogs(s, f)
	c.account(s, f)
	return s
}

// inferTime takes the newest transition of the version or an operator. Other objects'
// times would mislead beside those: attached files come from different days.
func (c *Collector) inferTime(s *cluster.Snapshot) {
	see := func(times ...time.Time) { s.Now = slices.MaxFunc(append(times, s.Now), time.Time.Compare) }
	seeObject := func(o *cluster.Object) {
		for _, condition := range o.Conditions {
			see(condition.Since)
		}
	}
	if s.Version != nil {
		seeObject(&s.Version.Object)
	}
	for _, o := range s.Operators {
		seeObject(&o.Object)
	}
	if s.Version == nil && s.Operators == nil {
		for _, pod := range c.pods.best() {
			seeObject(&pod.value.Object)
			for _, container := range pod.value.Containers {
				see(container.State.Started, container.State.Finished, container.Last.Finished)
			}
		}
		see(c.warnings.newest)
	}
	if s.Clock = ""; !s.Now.IsZero() {
		s.Clock = cluster.Inferred
	}
}

// keepNodes keeps them all, but of a large cluster's only some in full.
func (c *Collector) keepNodes() []cluster.Node {
	nodes := c.nodes.keepAll(heldBytes[cluster.Node]())
	room := fullNodes
	for _, unwell := range []bool{true, false} {
		for i := range nodes {
			n := &nodes[i]
			if (nodeTrouble(n).reason != "") != unwell {
				continue
			}
			if room--; room < 0 {
				ready := n.Conditions.Get("Ready")
				ready.Place, ready.Message = cluster.Place{}, shorten(ready.Message, 300)
				n.Conditions, n.Labels, n.Addresses, n.Allocatable = cluster.Conditions{ready}, nil, nil, nil
				n.ConfigReason.Text = shorten(n.ConfigReason.Text, 300)
			}
		}
	}
	return nodes
}

// keepUnwell keeps what is unhealthy, with its owners and its storage.
func (c *Collector) keepUnwell(s *cluster.Snapshot, f *focus) {
	for _, pod := range c.pods.keepUnwell(s.Now, keptLarge) {
		f.add(&pod.Object)
		for _, claim := range pod.Claims {
			f.objects[reference("PersistentVolumeClaim", pod.Namespace, claim)] = true
		}
	}
	for _, w := range c.workloads.keepUnwell(s.Now, keptSmall) {
		f.add(&w.Object)
	}
	for range 2 { // a pod's ReplicaSet, and then that one's Deployment
		for _, w := range c.workloads.keep(anyNumber, keptSmall, inFocus[cluster.Workload](f)) {
			f.add(&w.Object)
		}
	}
	c.markDeadServices()
	for _, service := range c.services.keepUnwell(s.Now, keptSmall) {
		f.objects[service.Ref] = true
	}
	claims := append(c.claims.keepUnwell(s.Now, keptSmall), c.claims.keep(anyNumber, keptSmall, inFocus[cluster.Claim](f))...)
	for _, claim := range claims {
		f.add(&claim.Object)
		f.objects[reference("PersistentVolume", "", claim.Volume)] = true
	}
	c.volumes.keepUnwell(s.Now, keptSmall)
	c.volumes.keep(anyNumber, keptSmall, inFocus[cluster.Volume](f))
	// Why a claim is unbound may lie in any of the volumes.
	if f.everything || slices.ContainsFunc(claims, func(c cluster.Claim) bool { return claimTrouble(&c).reason != "" }) {
		c.volumes.keepAll(keptSmall)
	}
}

func inFocus[T any](f *focus) func(*row, *T) bool {
	return func(r *row, _ *T) bool { return f.objects[r.Ref] }
}

// markDeadServices joins the endpoints to their services. One whose endpoints are
// not in the source is not known to lack them.
func (c *Collector) markDeadServices() {
	alive, dead := map[cluster.Ref]bool{}, map[cluster.Ref]rank{}
	for _, r := range c.endpoints.rows {
		if other, ok := dead[r.owner]; r.trouble.reason == "" {
			alive[r.owner] = true
		} else if !ok || r.beats(other) {
			dead[r.owner] = r.rank
		}
	}
	maps.DeleteFunc(dead, func(service cluster.Ref, _ rank) bool { return alive[service] })
	// Beside services, endpoints that have none are only the locks of leader elections.
	alone := len(c.services.rows) == 0
	for service, endpoints := range dead {
		if r := c.services.rows[service]; r != nil {
			r.trouble.reason = noEndpoints
		} else if alone {
			c.addService(cluster.Service{Object: cluster.Object{Ref: service, Place: endpoints.Place}, NoEndpoints: true}, "")
		}
	}
	for _, service := range c.services.best() {
		service.value.NoEndpoints = service.row.trouble.reason != ""
	}
}

// keepWell adds the healthy objects that lie beside the trouble.
func (c *Collector) keepWell(s *cluster.Snapshot, f *focus) {
	beside := func(r *row) bool { return f.shows(r.Namespace) && !r.trouble.lasts(s.Now) }
	c.pods.keep(anyNumber, keptSmall, func(r *row, pod *cluster.Pod) bool {
		if r.trouble.reason != "" && beside(r) && !c.handpicked {
			*pod = inBrief(*pod) // its restarts are long past
		}
		return beside(r) || !r.trouble.lasts(s.Now) && isConfigDaemonOf(pod, f)
	})
	c.workloads.keep(anyNumber, keptSmall, func(r *row, w *cluster.Workload) bool {
		superseded := w.Desired == 0 && w.Owner.Kind != "" && w.Kind != "DaemonSet" && !f.everything
		return beside(r) && !superseded
	})
	c.services.keep(anyNumber, keptSmall, func(r *row, _ *cluster.Service) bool { return beside(r) })
	c.claims.keep(anyNumber, keptSmall, func(r *row, _ *cluster.Claim) bool { return beside(r) })
	s.Pods, s.Workloads, s.Services = c.pods.kept(), c.workloads.kept(), c.services.kept()
	s.Claims, s.Volumes = c.claims.kept(), c.volumes.kept()
}
