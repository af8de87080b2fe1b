package signature

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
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

// relate notes in each finding the others that explain or outrank it. Loading has
// ruled out circles. Their order is for package diagnosis.
func relate(matches []*match) {
	for _, m := range matches {
		for _, other := range matches {
			if other.explains(m) {
				m.finding.ExplainedBy = append(m.finding.ExplainedBy, other.ID)
			}
			if other.outranks(m) {
				m.finding.OutrankedBy = append(m.finding.OutrankedBy, other.ID)
			}
		}
		// Pasted text cuts names short, so only a cluster's data can show a second fault.
		if (m.Generic || m.finding.Confidence == finding.Confirmed) && m.exceeds(matches) {
			// What explains a part of it still comes first.
			outranking := slices.Concat(m.finding.OutrankedBy, m.finding.ExplainedBy)
			m.finding.OutrankedBy, m.finding.ExplainedBy = slices.Compact(slices.Sorted(slices.Values(outranking))), []string{}
		}
	}
}

// prevails reports whether m is sure and grave enough to be put before other.
func (m *match) prevails(other *match) bool {
	return (m.finding.Confidence == finding.Confirmed || other.finding.Confidence == finding.Possible) &&
		(!m.finding.Advisory || other.finding.Advisory)
}

func (m *match) outranks(other *match) bool {
	return m.prevails(other) && slices.Contains(m.Outranks, other.ID)
}

func (m *match) explains(other *match) bool {
	return m.prevails(other) && slices.ContainsFunc(m.Explains, func(s symptom) bool {
		if s.ID != other.ID {
			return false
		}
		ours, theirs := m.subjects(s.Same), other.subjects(s.Same)
		slices.Sort(theirs)
		return ours == nil || theirs == nil || slices.ContainsFunc(ours, func(v string) bool {
			_, found := slices.BinarySearch(theirs, v)
			return found
		})
	})
}

// subjects returns every value of a capture. Components differ in whether they
// name a node with its domain, so that is dropped.
func (m *match) subjects(capture string) []string {
	var all []string
	for _, o := range m.observations {
		for _, value := range o.values(capture) {
			if capture == "node" {
				value = shortName(value)
			}
			all = append(all, value)
		}
	}
	return all
}

func shortName(node string) string {
	if strings.Trim(node, "0123456789.") != "" {
		node, _, _ = strings.Cut(node, ".")
	}
	return node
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
	for _, h := range e.everyHit(c.partner, time.Time{}) {
		values[h.captures[capture]] = true
	}
	return slices.DeleteFunc(hits, func(h *hit) bool { return len(values) > 0 && !values[h.captures[capture]] })
}
