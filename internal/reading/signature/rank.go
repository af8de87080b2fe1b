package signature

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// rank folds symptoms under their causes, and orders the matches for a report.
func rank(matches []*match) []*match {
	rest := slices.SortedFunc(slices.Values(matches), compareMatches)
	var ranked []*match
	for len(rest) > 0 {
		// Loading rules out circles, so some match is always free to go next.
		i := slices.IndexFunc(rest, func(m *match) bool {
			return !slices.ContainsFunc(rest, func(other *match) bool { return other.explains(m) || other.outranks(m) })
		})
		m := rest[i]
		for _, cause := range ranked {
			if cause.explains(m) {
				m.finding.ExplainedBy = append(m.finding.ExplainedBy, cause.ID)
			}
			if cause.outranks(m) {
				m.finding.OutrankedBy = append(m.finding.OutrankedBy, cause.ID)
			}
		}
		// Pasted text cuts names short, so only a cluster's data can show a second fault.
		if (m.Generic || m.finding.Confidence == finding.Confirmed) && m.exceeds(ranked) {
			m.finding.ExplainedBy = []string{}
		}
		ranked, rest = append(ranked, m), slices.Delete(rest, i, i+1)
	}
	slices.SortStableFunc(ranked, func(a, b *match) int {
		return cmp.Or(last(a.finding.Advisory, b.finding.Advisory), last(len(a.finding.ExplainedBy) > 0, len(b.finding.ExplainedBy) > 0))
	})
	return ranked
}

func compareMatches(a, b *match) int {
	f, g := &a.finding, &b.finding
	harmless := func(f *finding.Finding) bool { return f.Blocks == finding.BlocksNo || f.Blocks == finding.BlocksMinor }
	return cmp.Or(
		last(!a.central(), !b.central()),
		last(f.Confidence == finding.Possible, g.Confidence == finding.Possible),
		last(a.Generic, b.Generic),
		last(harmless(f), harmless(g)),
		last(f.Kind != finding.Bug, g.Kind != finding.Bug),
		last(f.Since.IsZero(), g.Since.IsZero()),
		f.Since.Compare(g.Since),
		cmp.Compare(f.ID, g.ID),
	)
}

// central reports whether m is likely to be why the cluster was reported. A large
// one may well have a node down while its update is stuck on something else.
func (m *match) central() bool {
	f := &m.finding
	return !m.Generic && (m.accounts || f.Kind == finding.Bug && f.Confidence == finding.Confirmed && f.Blocks != finding.BlocksNo)
}

// last orders what has a property after what lacks it.
func last(a, b bool) int { return int(truthOf(a) - truthOf(b)) }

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
		return ours == nil || theirs == nil || slices.ContainsFunc(ours, func(v string) bool { return slices.Contains(theirs, v) })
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
