package signature

import (
	"errors"
	"slices"
	"strings"
)

// joinCauses adds each signature to the explains of those that it is a symptom
// of, so that a team can fold its own under a built-in one without replacing that.
func (c *Catalogue) joinCauses() error {
	var errs []error
	ids := c.IDs()
	for _, id := range ids {
		s := c.byID[id]
		m := &mistakes{file: s.file}
		for _, link := range s.SymptomOf {
			at := "symptomOf." + link.ID
			switch cause := c.byID[link.ID]; {
			case cause == nil:
				m.addIf(true, at, "symptomOf names %q, but no signature has that id%s", link.ID, suggest(link.ID, ids))
			case c.leads(id, link.ID, map[string]bool{}):
				m.addIf(true, at, "symptomOf names %q, which %s explains or outranks", link.ID, id)
			default:
				cause.Explains = append(cause.Explains, symptom{ID: id, Same: link.Same})
			}
		}
		errs = append(errs, m.errs...)
	}
	return errors.Join(errs...)
}

// exceeds reports whether m is about something, such as a second pod, that none
// of its causes is about.
func (m *match) exceeds(others []*match) bool {
	covered, captures := map[string]bool{}, map[string]bool{}
	for _, cause := range others {
		for _, link := range cause.Explains {
			if link.ID != m.ID || !cause.explains(m) {
				continue
			}
			theirs := cause.subjects(link.Same)
			if theirs == nil {
				return false
			}
			captures[link.Same] = true
			for _, value := range theirs {
				covered[value] = true
			}
		}
	}
	for capture := range captures {
		if !slices.ContainsFunc(m.subjects(capture), func(value string) bool { return !covered[value] }) {
			return false
		}
	}
	return true
}

// pairChecks finds the check that each one shares a capture with.
func (s *Signature) pairChecks(m *mistakes) {
	for i, c := range s.Checks {
		if c.Shares == "" {
			continue
		}
		name, capture, _ := strings.Cut(c.Shares, ".")
		c.partner = s.Checks[:i].named(name)
		m.addIf(c.partner == nil || !slices.Contains(c.partner.captureNames(), capture) || !slices.Contains(c.captureNames(), capture),
			"checks."+c.name+".shares", "shares must name an earlier check and a capture that both have, such as failed.pod")
	}
}

// shared keeps the hits of c that have a value in common with its partner's. A
// partner with no hits says nothing: its data may be missing.
func (e *Evaluation) shared(c *check, hits []*hit) []*hit {
	if e.tallies[c.partner] == nil {
		return hits
	}
	_, capture, _ := strings.Cut(c.Shares, ".")
	values := map[string]bool{}
	for _, s := range e.tallies[c.partner].samples {
		for _, h := range s.hits {
			values[h.captures[capture]] = true
		}
	}
	return slices.DeleteFunc(hits, func(h *hit) bool { return len(values) > 0 && !values[h.captures[capture]] })
}
