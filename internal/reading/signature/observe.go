package signature

import (
	"fmt"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/release"
)

// An observation is the judgement of one check.
type observation struct {
	name string
	// now is the check's truth, and ever is that without its count and times.
	now, ever truth
	// seen is set when now is unknown only because a match has no usable time.
	seen bool
	why  string
	// hits are the matches that count or, if too few do, all of them. Those beyond
	// the sample come last, and have no evidence.
	hits   []*hit
	totals map[string]string
	// understated is set if there may be more matches than it knows of.
	understated bool
	// began is when the state that it found began, and logged is its first line's time.
	began, logged time.Time
}

// has reports whether a capture has any value.
func (o *observation) has(name string) bool {
	return o.totals[name] != "" || slices.ContainsFunc(o.hits, func(h *hit) bool { return h.captures[name] != "" })
}

// values returns the distinct values of a capture, in the order of the hits.
func (o *observation) values(name string) []string {
	if total := o.totals[name]; total != "" {
		return []string{total}
	}
	var values []string
	seen := map[string]bool{"": true}
	for _, h := range o.hits {
		if v := h.captures[name]; !seen[v] {
			values, seen[v] = append(values, v), true
		}
	}
	return values
}

func (e *Evaluation) observe(c *check, facts Facts) *observation {
	if c.Cluster != nil {
		return c.observeCluster(facts.Cluster, facts.Input.Provides().State)
	}
	t, gathered := e.tally(c), facts.Cluster.GatheredAt
	o := &observation{name: c.name, now: no, ever: no, why: "nothing matches", hits: e.shared(c, t.hits(gathered))}
	if t.extent != gather.Whole {
		o.now, o.ever, o.why = unknown, unknown, "its data was not gathered, or not all of it"
	}
	if len(o.hits) == 0 {
		if e.explains(c) && o.now == no {
			o.why = c.whyNone(t)
		}
		return o
	}
	o.ever = yes
	if c.Same != "" {
		o.hits = largestGroup(o.hits, c.Same)
	}
	all := count(o.hits)
	timely := func(least truth) []*hit {
		return slices.DeleteFunc(slices.Clone(o.hits), func(h *hit) bool { return c.timely(h.at, gathered, facts.Estimated) < least })
	}
	sure, perhaps := timely(yes), timely(unknown)
	o.why = fmt.Sprintf("%d found, %d of them in time, %d needed", max(all, t.lines), count(sure), c.Count)
	least := no
	switch {
	case count(sure) >= c.Count:
		least, o.now, o.hits = yes, yes, sure
	case count(perhaps) >= c.Count:
		least, o.now, o.seen, o.hits, o.why = unknown, unknown, true, perhaps, "found, but its time or the gather's is not known"
	}
	o.date(c, t, gathered)
	e.completeFromCensus(o, c, gathered, func(h *hit) bool { return c.timely(h.at, gathered, facts.Estimated) >= least })
	if o.now == yes {
		o.why = o.totals["count"] + " found"
	}
	return o
}

// date notes when the trouble began. An object's age says nothing about that.
func (o *observation) date(c *check, t *tally, gathered time.Time) {
	for _, first := range t.first {
		if first = gather.Dated(first, gathered); first.Year() > 0 {
			o.logged = gather.Earliest(o.logged, first)
		}
	}
	if c.historical() || c.Object != nil {
		return
	}
	for _, h := range o.hits {
		o.began = gather.Earliest(o.began, h.at)
	}
	if !o.began.IsZero() {
		o.began = o.began.Add(-c.Delay.Duration)
	}
	// What has lasted longest is the likeliest cause, so it is named first.
	slices.SortStableFunc(o.hits, func(a, b *hit) int { return a.at.Compare(b.at) })
}

// hits returns the samples as one, with a year in every time that can have one.
func (t *tally) hits(gathered time.Time) []*hit {
	var hits []*hit
	for _, s := range t.samples {
		for _, h := range s.hits {
			dated := *h
			dated.at = gather.Dated(h.at, gathered)
			hits = append(hits, &dated)
		}
	}
	slices.SortFunc(hits, compareHits)
	return hits
}

func (c *check) timely(at, gathered time.Time, estimated bool) truth {
	switch age := gathered.Sub(at); {
	case c.For.Duration == 0 && c.Within.Duration == 0:
		return yes
	case at.IsZero() || gathered.IsZero():
		return unknown
	case estimated && c.Within.Duration > 0 && -age > c.Within.Duration:
		return unknown // the estimate is far too early, so this may be old or new
	default:
		return truthOf((c.For.Duration == 0 || age >= c.For.Duration) && (c.Within.Duration == 0 || age <= c.Within.Duration))
	}
}

// count returns the number of objects or lines, with each repeat of an event.
func count(hits []*hit) int {
	objects, n := map[string]bool{}, 0
	for _, h := range hits {
		if !objects[h.object] {
			objects[h.object], n = true, n+1+h.repeats
		}
	}
	return n
}

func largestGroup(hits []*hit, capture string) []*hit {
	groups := map[string][]*hit{}
	for _, h := range hits {
		groups[h.captures[capture]] = append(groups[h.captures[capture]], h)
	}
	var largest []*hit
	for _, h := range hits {
		value := h.captures[capture]
		if value != "" && count(groups[value]) > count(largest) {
			largest = groups[value]
		}
		delete(groups, value)
	}
	return largest
}

// observeCluster knows the cluster's phase only when its objects gave the version.
func (c *check) observeCluster(cluster cluster.Status, fromObjects bool) *observation {
	p, phased := c.Cluster, fromObjects && cluster.Version != ""
	phase := func(want *bool, is bool) truth {
		if want != nil && !phased {
			return unknown
		}
		return truthOf(want == nil || *want == is)
	}
	platform, from := truthOf(selects(p.Platform, cluster.Platform)), inRanges(p.From, cluster.UpdatingFrom)
	if p.Platform != nil && cluster.Platform == "" {
		platform = unknown
	}
	if p.From != nil && phased && cluster.UpdatingFrom == "" {
		from = no
	}
	t := min(inRanges(p.Version, cluster.Version), from, platform,
		phase(p.Installing, cluster.Installing), phase(p.Updating, cluster.UpdatingFrom != ""), phase(p.Stalled, cluster.Stalled))
	return &observation{
		name: c.name, now: t, ever: t,
		why:    fmt.Sprintf("version %q, updating from %q, platform %q", cluster.Version, cluster.UpdatingFrom, cluster.Platform),
		totals: map[string]string{"version": cluster.Version, "from": cluster.UpdatingFrom},
	}
}

func inRanges(ranges []versions, version string) truth {
	if ranges == nil {
		return yes
	}
	v, err := release.Parse(version)
	if err != nil {
		return unknown
	}
	t := no
	for _, r := range ranges {
		if in, known := r.Contains(v); !known {
			t = max(t, unknown)
		} else if in {
			t = yes
		}
	}
	return t
}
