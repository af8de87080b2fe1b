package signature

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// lag is how much later than its effects a cause may be reported, since
// operators wait for different times before they call themselves degraded.
const lag = 15 * time.Minute

// account notes in m's finding the conditions that it explains.
func (c *Catalogue) account(m *match, unhealthy []finding.Condition) {
	for _, condition := range unhealthy {
		if c.accountsFor(m, condition) {
			m.finding.AccountsFor = append(m.finding.AccountsFor, condition.Ref())
		}
	}
}

// accountsFor reports whether m explains a condition. One that it only affects is
// still a side effect, if its whole message is.
func (c *Catalogue) accountsFor(m *match, condition finding.Condition) bool {
	return m.matched(condition.Operator, condition.Condition) || m.quotes(condition) ||
		!c.isSideEffect(condition) && m.affects(condition)
}

// quotes reports whether m was found in pasted text, in a condition's message.
func (m *match) quotes(c finding.Condition) bool {
	words := strings.Join(strings.Fields(c.Message), " ")
	return !m.finding.Advisory && m.finding.Objects == nil && slices.ContainsFunc(m.finding.Evidence, func(e finding.Evidence) bool {
		return e.File == c.File && (e.Line == c.Line || strings.Contains(words, e.Text))
	})
}

// remarks says what is known of conditions, whatever matched.
func (c *Catalogue) remarks(unhealthy []finding.Condition, routine func(finding.Condition) bool) []finding.Remark {
	var remarks []finding.Remark
	for _, condition := range unhealthy {
		switch gist := c.gist(condition); {
		case c.isSideEffect(condition) || routine(condition):
			remarks = append(remarks, finding.Remark{ConditionRef: condition.Ref(), SideEffect: true})
		case gist != strings.TrimSpace(condition.Message):
			remarks = append(remarks, finding.Remark{ConditionRef: condition.Ref(), Gist: gist})
		}
	}
	return remarks
}

func (c *Catalogue) isSideEffect(condition finding.Condition) bool {
	return condition.Message != "" && c.gist(condition) == ""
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
