package collect

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// account says which sets of objects are whole, and counts the unhealthy that are left out.
func (c *Collector) account(s *cluster.Snapshot, f *focus) {
	omitted, lacking := map[cluster.Omission]int{}, map[cluster.Scope]bool{}
	for _, rows := range []map[cluster.Ref]*row{
		c.operators.rows, c.pools.rows, c.nodes.rows, c.workloads.rows, c.pods.rows,
		c.services.rows, c.claims.rows, c.volumes.rows, c.classes.rows,
	} {
		for _, r := range rows {
			scope := cluster.Scope{Kind: r.Kind, Namespace: r.Namespace}
			if len(rows) == maxRows {
				c.listed = nil // there may have been more, of any namespace
			}
			if r.kept {
				continue
			}
			lacking[scope], lacking[cluster.Scope{Kind: r.Kind}] = true, true
			if r.trouble.lasts(s.Now) {
				omitted[cluster.Omission{Scope: scope, Owner: r.owner, Reason: r.trouble.reason}]++
			}
		}
	}
	lacking[cluster.Scope{Kind: "Node"}] = lacking[cluster.Scope{Kind: "Node"}] || len(s.Nodes) > fullNodes
	slices.SortFunc(c.listed, compareScopes)
	for _, scope := range slices.Compact(c.listed) {
		if scope.Kind == "Pod" && scope.Namespace != "" && (isPlatform(scope.Namespace) || f.shows(scope.Namespace)) {
			s.Examined = append(s.Examined, scope.Namespace)
		}
		if !lacking[scope] && !slices.Contains(notKept, scope.Kind) && (scope.Namespace == "" || f.shows(scope.Namespace)) {
			s.Listed = append(s.Listed, scope)
		}
	}
	s.Omitted = omissions(omitted)
}

// notKept are the kinds that are read, and have no list in a snapshot.
var notKept = []string{"ClusterVersion", "Infrastructure", "Endpoints", "EndpointSlice"}

// omissions says less about what is left out until the list is short enough.
func omissions(counts map[cluster.Omission]int) []cluster.Omission {
	for _, blur := range []func(*cluster.Omission){
		func(o *cluster.Omission) { o.Owner = cluster.Ref{} },
		func(o *cluster.Omission) { o.Namespace = "" },
		func(o *cluster.Omission) { o.Reason = "" },
	} {
		if len(counts) <= maxOmissions {
			break
		}
		blurred := map[cluster.Omission]int{}
		for o, n := range counts {
			blur(&o)
			blurred[o] += n
		}
		counts = blurred
	}
	var all []cluster.Omission
	for o, n := range counts {
		o.Count = n
		all = append(all, o)
	}
	slices.SortFunc(all, func(a, b cluster.Omission) int {
		return cmp.Or(compareScopes(a.Scope, b.Scope), compareRefs(a.Owner, b.Owner), cmp.Compare(a.Reason, b.Reason))
	})
	return all
}
