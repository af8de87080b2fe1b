package octext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

func (b *builder) workloadRow(r *row) {
	w := b.workloads.get(b, r.ref)
	b.rowObject(&w.Object, r)
	// A DeploymentConfig does not say how many of its pods are ready, only how many there are.
	counts := cmp.Or(r.cell("READY"), r.cell("COMPLETIONS"), r.cell("AVAILABLE"), r.cell("CURRENT"))
	ready, desired, _ := strings.Cut(counts, "/")
	w.Ready, w.Desired = number(ready), number(cmp.Or(desired, r.cell("DESIRED")))
	if selector := pairs(r.cell("SELECTOR")); selector != nil {
		w.Selector = selector
	}
	if w.Ready >= w.Desired {
		w.Conditions = slices.DeleteFunc(w.Conditions, func(c cluster.Condition) bool {
			return c.Type == "Available" && c.IsFalse()
		})
	}
	if status := r.cell("STATUS"); status == "Failed" || status == "Complete" || status == "Suspended" {
		setCondition(&w.Object, cluster.Condition{Place: r.Place, Type: status, Status: "True"})
	}
}

// tally fits each count of "3 desired | 2 available" and "1 Running / 0 Waiting".
var tally = lazily(`(\d+) (\w+)`)

func (b *builder) describeWorkload(d *description) {
	w := b.workloads.get(b, d.ref)
	counted := w.Place != cluster.Place{}
	b.describeObject(&w.Object, d)
	if selector := pairs(d.get("Selector")); selector != nil {
		w.Selector = selector
	}
	counts := map[string]string{}
	tallies := d.get("Replicas") + " " + d.get("Pods Status") + " " + d.get("Pods Statuses")
	for _, m := range tally().FindAllStringSubmatch(tallies, -1) {
		counts[m[2]] = m[1]
	}
	ready := cmp.Or(counts["available"], d.get("Number of Nodes Scheduled with Available Pods"))
	if w.Kind == "Job" {
		ready = counts["Succeeded"]
	}
	// A running pod need not be ready, so that count only bounds a row's.
	if running := counts["Running"]; ready == "" && (!counted || number(running) < w.Ready) {
		ready = running
	}
	if ready != "" {
		w.Ready = number(ready)
		desired := cmp.Or(counts["desired"], d.get("Desired Number of Nodes Scheduled"), d.get("Completions"))
		setNumber(&w.Desired, desired)
	}
}

func (b *builder) serviceRow(r *row) {
	s := b.services.get(b, r.ref)
	b.rowObject(&s.Object, r)
	s.IP = r.cell("CLUSTER-IP")
	if r.cell("SELECTOR") != "" {
		s.Selector = pairs(r.cell("SELECTOR"))
	}
}

func (b *builder) describeService(d *description) {
	s := b.services.get(b, d.ref)
	b.describeObject(&s.Object, d)
	s.IP = cmp.Or(d.get("IP"), s.IP)
	if d.child("Selector").exists() {
		s.Selector = pairs(d.get("Selector"))
	}
	if d.child("Endpoints").exists() && d.get("Type") != "ExternalName" {
		// Each port has its own.
		s.NoEndpoints = !slices.ContainsFunc(d.children, func(f *field) bool {
			return f.key == "Endpoints" && orNothing(f.value) != ""
		})
	}
}

// setEndpoints notes on a service what the endpoints of its name show.
func (b *builder) setEndpoints(ref cluster.Ref, at cluster.Place, none bool) {
	ref.Kind = "Service"
	if b.services[ref] == nil && b.listedAt(ref) > 0 {
		return // they hold a leader's lock
	}
	s := b.services.get(b, ref)
	s.Place, s.NoEndpoints = cmp.Or(s.Place, at), none
}

func (b *builder) endpointsRow(r *row) { b.setEndpoints(r.ref, r.Place, r.cell("ENDPOINTS") == "") }

func (b *builder) describeEndpoints(d *description) {
	subsets := d.child("Subsets")
	ready := slices.ContainsFunc(subsets.children, func(f *field) bool {
		return f.key == "Addresses" && orNothing(f.value) != ""
	})
	if ready || subsets.exists() && d.ended && !slices.ContainsFunc(d.children, (*field).isCut) {
		b.setEndpoints(d.ref, d.Place, !ready)
	}
}
