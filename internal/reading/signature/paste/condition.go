package paste

import (
	"cmp"
	"slices"
	"strings"
)

// A Condition is a status that a paste gives for a message.
type Condition struct{ Type, Status string }

// A claim is text that is said to be the message of some conditions.
type claim struct {
	span
	conditions []Condition
	// stated is where the last status ends, and the message may begin.
	stated int
}

// maxConditions is more than any object has.
const maxConditions = 32

// status allows for a hard wrap, since missing a "False" would make a finding.
const status = `(T\n?r\n?u\n?e|F\n?a\n?l\n?s\n?e|Unknown)`

var (
	// operatorRow is a row of oc get clusteroperators.
	operatorRow = newPattern(`(?:^|[\n\f])[ \t|]*[a-z][\w./-]*[ \t|]+(?:\d\S+[ \t|]+)?` + status + `[ \t|]+` + status + `[ \t|]+` + status + `\b`)
	// statement is a condition as the installer, events, Go's %v, jq and
	// oc describe node print it, ahead of its message.
	statement = newPattern(`\b([A-Z][A-Za-z]*(?:\n[a-z]+)?)(?:\n?=\n?|:? +|\t|\n *|\s+i\n?s\s+|[\\",]*\s+Status:[\\"]*|\s+(?:changed\s+from\s+\w+|set)\s+to\s+)` + status + `\b`)
	// monitored is a condition as CI's monitor logs it.
	monitored = wrappable(`condition/([\w\n]+) (?:reason/[\w:\n]+ )?status/(True|False|Unknown)`)
)

func (p *Paste) findClaims() {
	p.claims = slices.Concat(p.rowClaims(), p.statedClaims())
	for _, at := range p.matches(monitored) {
		p.claims = append(p.claims, claim{span{at[0], p.passageEnd(at[1])}, []Condition{p.condition(at)}, at[1]})
	}
	slices.SortStableFunc(p.claims, func(a, b claim) int { return cmp.Compare(a.start, b.start) })
}

// condition reads a type and a status from the first two groups of a match.
func (p *Paste) condition(at []int) Condition {
	return Condition{unwrap(p.clean[at[2]:at[3]]), unwrap(p.clean[at[4]:at[5]])}
}

func (p *Paste) rowClaims() []claim {
	var claims []claim
	for _, at := range p.matches(operatorRow) {
		c := claim{span: span{at[1], p.lineEnd(p.Line(at[1]))}, stated: at[1]}
		if columns := strings.Fields(p.clean[c.start:c.end]); len(columns) > 1 {
			c.end = p.passageEnd(at[1]) // it has a message, which may have been wrapped
		}
		for i, name := range []string{"Available", "Progressing", "Degraded"} {
			c.conditions = append(c.conditions, Condition{name, unwrap(p.clean[at[2*i+2]:at[2*i+3]])})
		}
		claims = append(claims, c)
	}
	return claims
}

func (p *Paste) statedClaims() []claim {
	var claims []claim
	for _, at := range p.matches(statement) {
		c := p.condition(at)
		// Only a sentence of the installer's or an event's is sure to run on past its line.
		said := unwrap(p.clean[at[3]:at[4]])
		sentence := strings.Contains(said, "to") || strings.Contains(said, "is")
		if _, known := c.health(); !known && !sentence {
			continue
		}
		end := p.lineEnd(p.Line(at[1]))
		if sentence {
			end = p.passageEnd(at[1])
		}
		// "Available=True, Degraded=False" speaks of one message.
		if last := len(claims) - 1; last >= 0 && claims[last].holds(at[0]) && at[0]-claims[last].stated < 24 && len(claims[last].conditions) < maxConditions {
			claims[last].conditions, claims[last].stated = append(claims[last].conditions, c), at[1]
		} else {
			claims = append(claims, claim{span{at[0], end}, []Condition{c}, at[1]})
		}
	}
	return claims
}

// Conditions returns those of which the text at an offset is the message or the
// reason, where the paste shows them.
func (p *Paste) Conditions(offset int) []Condition {
	fields := p.Fields(offset)
	kind, _ := fields["type"].(string)
	if status, _ := fields["status"].(string); kind != "" && (status == "True" || status == "False" || status == "Unknown") {
		return []Condition{{kind, status}}
	}
	if fields["reason"] == "AsExpected" {
		return []Condition{{"Degraded", "False"}} // a fragment that was cut off above its type
	}
	if c, ok := covering(p.claims, offset); ok {
		return c.conditions
	}
	return nil
}

// Healthy reports whether conditions say that all is well.
func Healthy(conditions []Condition) bool {
	well := false
	for _, c := range conditions {
		good, known := c.health()
		if known && !good {
			return false
		}
		well = well || known
	}
	return well
}

// The endings of condition types that are well when true, and when false.
var (
	wanted   = []string{"Available", "Ready", "Upgradeable", "Accepted", "Scheduled", "Succeeding", "RetrievedUpdates"}
	unwanted = []string{"Degraded", "Failing", "Failed", "Failure", "Pressure", "Unavailable", "Unhealthy", "NotReady"}
)

func (c Condition) health() (good, known bool) {
	ends := func(suffix string) bool { return strings.HasSuffix(c.Type, suffix) }
	switch {
	case slices.ContainsFunc(unwanted, ends):
		return c.Status == "False", true
	case slices.ContainsFunc(wanted, ends):
		return c.Status == "True", true
	}
	return false, false
}
