package rootcause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A problem is the faults at the ends of chains that are one cause.
type problem struct {
	ends []*fault
	// ways has, for each fault that leads here, its longest way down, itself first.
	ways map[*fault][]*fault
}

func (f *fault) problemKey() string { return string(f.reason) + " " + f.key }

// causes returns one cause for each problem that a start leads to. Any other fault that leads there is an effect.
func (t *tracer) causes(starts, all []*fault) []Cause {
	ends := endsOf(all)
	causes := []Cause{}
	seen := map[string]bool{}
	for _, end := range endsOf(starts) {
		key := end.problemKey()
		if seen[key] {
			continue
		}
		seen[key] = true
		p := problem{ways: map[*fault][]*fault{}}
		p.ends = filter(ends, func(f *fault) bool { return f.problemKey() == key && (f == end || !t.isSpent(f.Ref())) })
		causes = append(causes, t.cause(p, all))
	}
	causes = filter(causes, func(c Cause) bool { return !isCovered(c, causes) })
	slices.SortStableFunc(causes, likelier)
	return append([]Cause{}, causes...)
}

// endsOf returns the faults at the ends of some faults' chains.
func endsOf(faults []*fault) []*fault {
	var ends []*fault
	seen := map[*fault]bool{}
	var walk func([]*fault)
	walk = func(faults []*fault) {
		for _, f := range faults {
			if seen[f] {
				continue
			}
			seen[f] = true
			if walk(f.deeper); len(f.deeper) == 0 {
				ends = append(ends, f)
			}
		}
	}
	walk(faults)
	return ends
}

// way returns the longest way from a fault down to the problem, if there is one.
func (p problem) way(f *fault) []*fault {
	if way, seen := p.ways[f]; seen {
		return way
	}
	var longest []*fault
	for _, d := range f.deeper {
		if way := p.way(d); len(way) > len(longest) {
			longest = way
		}
	}
	if longest != nil || slices.Contains(p.ends, f) {
		longest = append([]*fault{f}, longest...)
	}
	p.ways[f] = longest
	return longest
}

// heads are the kinds that a chain would best start from, the best last. The
// ClusterVersion only repeats what operators say, and a service what its pods do.
var heads = []string{"MachineConfigPool", "ClusterOperator"}

func (t *tracer) cause(p problem, all []*fault) Cause {
	above := filter(all, func(f *fault) bool { return p.way(f) != nil })
	slices.SortStableFunc(above, func(a, b *fault) int {
		return cmp.Or(
			order(!isEcho(a), !isEcho(b)),
			slices.Index(heads, b.Kind)-slices.Index(heads, a.Kind),
			len(p.way(b))-len(p.way(a)),
		)
	})
	way := p.way(above[0])
	end := way[len(way)-1]
	c := Cause{
		Reason:    end.reason,
		Summary:   t.summary(end, p.ends),
		Error:     end.err.Text,
		Blames:    end.blames,
		Permanent: end.permanent,
		NextStep:  nextStep(end, p.ends),
	}
	if c.Error != "" {
		c.ErrorAt = end.err.Place
	} else if end.crashes && c.Reason == Unknown {
		c.Reason = Crash
	}
	for _, f := range way {
		c.Chain = append(c.Chain, f.linkAbove(end))
	}
	for _, f := range slices.Concat(above, p.ends) {
		if !c.Covers(f.Ref()) {
			c.Effects = append(c.Effects, f.linkAbove(end))
		}
		c.Platform = c.Platform || t.isPlatform(f.Ref()) || f.blames.Kind == "Log"
	}
	for _, f := range p.ends {
		c.Since = earliest(c.Since, f.Since)
	}
	for _, f := range way {
		if c.Since.IsZero() || f.Kind == "ClusterOperator" {
			c.Since = earliest(c.Since, f.Since)
		}
	}
	return c
}

func isEcho(f *fault) bool {
	return len(f.deeper) > 0 && (f.Kind == "ClusterVersion" || f.Kind == "Service")
}

// isCovered reports whether a chain that leads nowhere is about an object, or a
// pod of a workload, that another cause explains.
func isCovered(c Cause, all []Cause) bool {
	return !c.Explained() && !isClusterWide(c.Chain[0].Kind) && slices.ContainsFunc(all, func(other Cause) bool {
		return other.Explained() && other.Covers(c.Chain[0].Ref())
	})
}

func (t *tracer) summary(end *fault, ends []*fault) string {
	var names, families []string
	total := 0
	for _, f := range ends {
		if f.Kind != end.Kind || slices.Contains(names, f.Name) {
			continue
		}
		names = append(names, f.Name)
		total++
		if p, ok := t.objects[f.Ref()].(*cluster.Pod); ok && !slices.Contains(families, t.family(p)) {
			families = append(families, t.family(p))
			total += t.omittedLike(p)
		}
	}
	var subject string
	switch {
	case total == 1 || end.Kind == "Unit":
		return end.subject + " " + end.predicate
	case end.Kind == "ClusterOperator":
		subject = "the " + list(names) + " operators"
	case len(families) == 1:
		subject = fmt.Sprintf("%d %s pods", total, families[0])
	default:
		subject = count(total, cmp.Or(nouns[end.Kind], strings.ToLower(end.Kind)))
	}
	return subject + " " + plural(end.predicate)
}

var nouns = map[string]string{"MachineConfigPool": "pool", "PersistentVolumeClaim": "claim"}

// omittedLike counts the pods of a pod's workload that are in its state, and that the snapshot had no room for.
func (t *tracer) omittedLike(p *cluster.Pod) int {
	total := 0
	for _, o := range t.Omitted {
		alike := o.Reason == "" || o.Reason == p.Reason || o.Reason == p.Phase || o.Reason == p.Conditions.Get("PodScheduled").Reason ||
			slices.ContainsFunc(p.Containers, func(c cluster.Container) bool { return c.State.Reason == o.Reason })
		if alike && o.Kind == "Pod" && o.Namespace == p.Namespace && o.Owner.Name != "" && o.Owner.Name == p.Owner.Name {
			total += o.Count
		}
	}
	return total
}

func nextStep(end *fault, ends []*fault) string {
	var names []string
	for _, f := range ofKind(ends, end.Kind) {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	advice := fill(end.advice, "{names}", slices.Compact(names)...)
	if end.Kind == "Pod" && end.Namespace == "" {
		// A paste that names no namespace was made in the current one.
		advice = strings.ReplaceAll(advice, " -n {namespace}", "")
	}
	return fill(fill(advice, "{name}", end.Name), "{namespace}", end.Namespace)
}

// likelier puts first the cause that a reader should look at first: what breaks
// the cluster before what breaks one workload, what is explained before what is
// not, what cannot heal before what may, and then the wider and the older.
func likelier(a, b Cause) int {
	return cmp.Or(
		order(a.reach(isClusterWide) > 0, b.reach(isClusterWide) > 0),
		order(a.Explained(), b.Explained()),
		order(a.Platform, b.Platform),
		order(a.Reason != Connection, b.Reason != Connection),
		order(a.Permanent, b.Permanent),
		b.reach(isClusterWide)-a.reach(isClusterWide),
		order(a.Reason != Probe && a.Reason != NoEndpoints, b.Reason != Probe && b.Reason != NoEndpoints),
		order(!a.Since.IsZero(), !b.Since.IsZero()),
		a.Since.Compare(b.Since),
	)
}

// reach counts the objects of some kinds that a cause covers.
func (c Cause) reach(counts func(kind string) bool) int {
	return len(filter(slices.Concat(c.Chain, c.Effects), func(l Link) bool { return counts(l.Kind) }))
}

// order sorts what is true before what is false.
func order(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}
