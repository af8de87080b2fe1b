package signature

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

func (e *Evaluation) examine(c *check, s subject) {
	if e.explains(c) {
		e.tally(c).note(c.missesIn(s)...)
	}
	if !selects(c.target.name, s.name) || e.failures[c.owner] != nil {
		return
	}
	t := e.tally(c)
	if c.Same != "" && len(t.population) < censusBytes/bytesPerEntry {
		t.population[s.id] = true
	}
	part := 0
	for _, field := range c.target.fields {
		for path, item := range items(s.fields, field) {
			if s.abridged && !t.canJudge(c, s.fields, item) {
				continue
			}
			hits, err := c.hits(s, path, item, &t.samples[0])
			if err != nil {
				e.failures[c.owner] = err
				return
			}
			for i, h := range hits {
				h.part = part + i
				t.samples[0].add(h, keptObjects)
				e.count(c, h.object, h)
			}
			part += matchesPerMessage
		}
	}
}

// hits tests one item, cheapest tests first, so that most CEL is never compiled.
// Only a hit that the sample may keep is given its evidence.
func (c *check) hits(s subject, path []any, item any, kept *sample) ([]*hit, error) {
	p, ok := c.target.pick(s.fields, item)
	if !ok {
		return nil, nil
	}
	m := newMessage(flatten(valueAt(item, p.message...)))
	found := c.find(m, matchesPerMessage)
	if found == nil || c.Mentions != nil && c.Text == nil && !mentions(s.fields, c.keywords) {
		return nil, nil
	}
	variables := s.variables(item)
	if c.where != nil {
		if holds, err := c.where.test(variables); holds != yes {
			return nil, err
		}
	}
	computed, err := c.compute(variables)
	if err != nil {
		return nil, err
	}
	var hits []*hit
	for _, match := range found {
		h := &hit{
			object: s.id, about: s.about(), at: p.at, repeats: repeats(s),
			captures: merged(s.captures(), p.captures, match.Captures, computed),
		}
		if hits = append(hits, h); !kept.mayKeep(h, keptObjects) {
			continue
		}
		literal := newMessage(m.raw[match.Start:match.End]).literal(c.Text...)
		if literal == nil && c.Condition == nil && c.Event == nil {
			literal = newMessage(fmt.Sprint(item)).literal(c.keywords...)
		}
		h.evidence = trimmed(s.locate(literal, slices.Concat(path, p.message)), literal)
	}
	return hits, nil
}

// mentions tests keys as well as values, as the reader's prefilter does.
func mentions(fields any, words phrases) bool {
	return newMessage(fmt.Sprint(valueAt(fields))).literal(words...) != nil
}

func (c *check) compute(variables map[string]any) (map[string]string, error) {
	captures := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(c.captures)) {
		value, err := c.captures[name].eval(variables)
		if err != nil {
			return nil, err
		}
		if value != nil {
			captures[name] = fmt.Sprint(value)
		}
	}
	return captures, nil
}

// variables are those of a CEL expression, which calls a function only if it reads it.
func (s subject) variables(item any) map[string]any {
	return map[string]any{"object": func() any { return valueAt(s.fields) }, "item": item}
}

func (s subject) captures() map[string]string {
	captures := map[string]string{"kind": strings.ToLower(s.kind), "namespace": s.namespace, "name": s.name}
	switch s.kind {
	case "ClusterOperator":
		captures["operator"] = s.name
	case "Node":
		captures["node"] = s.name
	case "Pod":
		captures["pod"], captures["node"] = s.name, stringAt(s.fields, "spec", "nodeName")
	}
	return captures
}

func (s subject) about() cluster.Ref {
	switch s.kind {
	case "":
		return cluster.Ref{} // an alert, or a report of etcd's
	case "Event":
		field := func(name string) string { return stringAt(s.fields, "involvedObject", name) }
		return cluster.Ref{Kind: field("kind"), Namespace: field("namespace"), Name: field("name")}
	}
	return cluster.Ref{Kind: s.kind, Namespace: s.namespace, Name: s.name}
}

func repeats(s subject) int {
	count, _ := valueAt(s.fields, "count").(int64)
	series, _ := valueAt(s.fields, "series", "count").(int64)
	return int(min(max(count, series, 1)-1, 1<<20))
}
