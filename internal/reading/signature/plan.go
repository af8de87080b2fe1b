package signature

import (
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather"
)

// A plan is what to read for one signature, with the check behind each query.
type plan struct {
	gather.Plan
	objects, logs, files []*check
}

// A jointPlan is the plans of a catalogue's signatures, one after another.
type jointPlan struct {
	gather.Plan
	objects, logs, files []owner
}

// An owner is the signature behind a query. Asking for its check parses it.
type owner struct {
	*entry
	check func() *check
}

func (p *jointPlan) add(e *entry) {
	own := func() *plan { return &e.signature().plan }
	for i, q := range e.Plan.Objects {
		p.Objects, p.objects = append(p.Objects, q), append(p.objects, owner{e, func() *check { return own().objects[i] }})
	}
	for i, q := range e.Plan.Logs {
		p.Logs, p.logs = append(p.Logs, q), append(p.logs, owner{e, func() *check { return own().logs[i] }})
	}
	for i, q := range e.Plan.Files {
		p.Files, p.files = append(p.Files, q), append(p.files, owner{e, func() *check { return own().files[i] }})
	}
	for i, q := range e.Plan.Excerpts {
		q.Accepts = func(l *gather.Line) bool { return own().Excerpts[i].Accepts(l) }
		q.AcceptsNeighbours = func(l *gather.Line) bool { return own().Excerpts[i].AcceptsNeighbours(l) }
		p.Excerpts = append(p.Excerpts, q)
	}
}

// Plan returns what an Evaluation needs to be shown.
func (c *Catalogue) Plan() gather.Plan { return c.plan.Plan }

func planFor(s *Signature) (p plan) {
	for _, c := range s.Checks {
		p.add(c)
	}
	p.addExcerpts(s)
	return p
}

func (p *plan) add(c *check) {
	switch {
	case c.Log != nil:
		for _, namespace := range each(c.Log.Namespace) {
			for _, pod := range each(c.Log.Pod) {
				for _, container := range each(c.Log.Container) {
					previous := c.Log.Previous != nil && *c.Log.Previous
					p.addLog(c, gather.LogQuery{Namespace: namespace, Pod: pod, Container: container, Previous: previous})
				}
			}
		}
	case c.Journal != nil:
		for _, unit := range each(c.Journal.Unit) {
			p.addLog(c, gather.LogQuery{Unit: unit})
		}
	case c.target != nil:
		for _, name := range c.target.files {
			p.Files, p.files = append(p.Files, name), append(p.files, c)
		}
		for _, kind := range c.target.kinds {
			for _, namespace := range each(c.target.namespace) {
				query := gather.ObjectQuery{Kind: kind, Namespace: namespace, Phrases: c.prefilter()}
				p.Objects, p.objects = append(p.Objects, query), append(p.objects, c)
			}
		}
	}
}

func (p *plan) addLog(c *check, query gather.LogQuery) {
	query.Literals = literals(c.Text)
	p.Logs, p.logs = append(p.Logs, query), append(p.logs, c)
}

// prefilter returns strings of which one is in every object that matters to c.
func (c *check) prefilter() []string {
	if c.Same != "" {
		return nil // its total counts the objects that do not match
	}
	return literals(c.sought())
}

// sought returns the phrases that mark what the check matches.
func (c *check) sought() phrases {
	if c.Text != nil {
		return c.Text
	}
	return c.keywords
}

func literals(ps phrases) []string {
	var all []string
	for _, p := range ps {
		all = append(all, p.Literals()...)
	}
	if slices.Contains(all, "") {
		return nil
	}
	return all
}

// each returns the patterns as a plan takes them, where "" selects everything.
func each(patterns globs) []string {
	all := make([]string, max(len(patterns), 1))
	for i, p := range patterns {
		all[i] = string(p)
	}
	return all
}

// selected returns the checks behind queries, each once. A check's queries are adjacent.
func (e *Evaluation) selected(owners []owner, queries []int) []*check {
	checks := make([]*check, len(queries))
	for i, q := range queries {
		checks[i], e.shown[owners[q].entry] = owners[q].check(), true
	}
	return slices.Compact(checks)
}
