package signature

import (
	"cmp"
	"slices"
	"strings"
	"time"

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

// lag is how much later than its effects a cause may be reported, since
// operators wait for different times before they call themselves degraded.
const lag = 15 * time.Minute

// account sorts the unhealthy conditions that no match has as its own evidence.
func (c *Catalogue) account(unhealthy []finding.Condition, matches []*match, routine func(finding.Condition) bool) (unexplained, sideEffects []finding.Condition) {
	unexplained = []finding.Condition{}
	for _, condition := range unhealthy {
		switch gist := c.gist(condition); {
		case slices.ContainsFunc(matches, func(m *match) bool { return m.matched(condition.Operator, condition.Condition) }):
		case condition.Message != "" && gist == "":
			sideEffects = append(sideEffects, condition)
		case slices.ContainsFunc(matches, func(m *match) bool { return m.affects(condition) }):
		case routine(condition):
			sideEffects = append(sideEffects, condition)
		default:
			if gist != strings.TrimSpace(condition.Message) {
				condition.Gist = gist
			}
			unexplained = append(unexplained, condition)
		}
	}
	return unexplained, sideEffects
}

// matched reports whether a check matched this condition of an operator or, for "", any.
func (m *match) matched(operator, condition string) bool {
	return slices.ContainsFunc(m.observations, func(o *observation) bool {
		return !m.finding.Advisory && slices.ContainsFunc(o.hits, func(h *hit) bool {
			kind := h.captures["condition"]
			return h.captures["operator"] == operator && (kind == condition || condition == "" && (kind == "Degraded" || kind == "Available"))
		})
	})
}

func (m *match) affects(c finding.Condition) bool {
	if m.finding.Advisory || !m.began.IsZero() && !c.Since.IsZero() && c.Since.Before(m.began.Add(-lag)) {
		return false
	}
	return m.matched(c.Operator, "") || slices.ContainsFunc(m.Affects, func(e effect) bool { return e.covers(c.Operator, c.Message) })
}

func (e effect) covers(operator, message string) bool {
	return glob(e.Operator).matches(operator) && (e.Text == nil || newMessage(message).matches(1, e.Text...) != nil)
}

// gist returns a condition's message without its known side effects. An operator
// joins the messages of all its controllers, one to a line.
func (c *Catalogue) gist(condition finding.Condition) string {
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(strings.Split(condition.Message, "\n"), func(line string) bool {
		return slices.ContainsFunc(c.sideEffects, func(e effect) bool { return e.covers(condition.Operator, line) })
	}), "\n"))
}

// Lead returns the first line of a condition's message that is no known side effect, or "".
func (c *Catalogue) Lead(condition finding.Condition) string {
	lead, _, _ := strings.Cut(c.gist(condition), "\n")
	return lead
}
