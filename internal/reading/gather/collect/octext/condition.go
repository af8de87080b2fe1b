package octext

import (
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

var (
	// conditionField fits a field of a condition or of a container's state: in YAML, in JSON, and as describe prints it.
	conditionField = lazily(`^(?:- +|\[?\{ *)?"?((?i:message|reason|status|type|last ?\w+ ?time))"?:(?: +(.*))?$`)
	// compactField fits the same in JSON on one line.
	compactField = lazily(`"(message|reason|status|type)": ?("(?:[^"\\]|\\.)*")`)
)

// readConditions reads conditions that have been cut out of their object, and counts their lines.
func readConditions(lines []line) (cluster.Conditions, int) {
	var r conditionReader
	if first := lines[0]; startsWithAny(first.text, "[{") && strings.Contains(first.text, `"type":`) && strings.Contains(first.text, "}") {
		for _, m := range compactField().FindAllStringSubmatch(first.text, 4*maxConditions) {
			r.set(first, m[1], m[2])
		}
		return r.all, 1
	}
	n := 0
	for n < len(lines) {
		l := lines[n]
		m := conditionField().FindStringSubmatch(l.text)
		if m == nil && (n == 0 || strings.Trim(l.text, "[]{}, ") != "") {
			break
		}
		if n++; m == nil || startsWithAny(l.text, "-[{") {
			r.seen = nil
		}
		if m != nil {
			value, more := foldedValue(l, m[2], lines[n:])
			r.set(l, strings.ToLower(m[1]), value)
			n += more
		}
	}
	return r.all, n
}

// narrowestTerminal is the width below which no line has been wrapped.
const narrowestTerminal = 80

// foldedValue adds to a field's value the lines below that continue it, and counts them.
func foldedValue(field line, value string, below []line) (string, int) {
	separator := " "
	if startsWithAny(value, "|>") {
		value, separator = "", "\n"
	}
	if value == "" && separator == " " && !strings.Contains(strings.ToLower(field.text), "message") {
		return "", 0
	}
	margin := field.indent + len(field.text) - len(strings.TrimLeft(field.text, "- "))
	parts := []string{value}
	for _, l := range below[:min(len(below), maxMessage)] {
		switch {
		case conditionField().MatchString(l.text):
		case controller().MatchString(l.text): // describe does not indent the further lines of a message
			parts = append(parts, "\n"+l.text)
			continue
		case l.indent > margin && !l.gap:
			parts = append(parts, separator+l.text)
			continue
		case l.isRestOf(field):
			parts = append(parts, l.text)
			continue
		}
		break
	}
	return strings.TrimSpace(strings.Join(parts, "")), len(parts) - 1
}

// isRestOf reports whether a terminal has wrapped an indented line into this one, maybe within a word.
func (l line) isRestOf(above line) bool {
	return l.Line == above.Line+1 && l.indent == 0 && above.indent > 0 && len(above.text) >= narrowestTerminal &&
		l.text[0] >= 'a' && l.text[0] <= 'z' && !l.isProse()
}

// A conditionReader starts a new condition at each field that it has seen already.
type conditionReader struct {
	all  cluster.Conditions
	seen map[string]bool
}

func (r *conditionReader) set(l line, key, value string) {
	if value == "" {
		return // a heading, such as the Status above the conditions
	}
	if r.seen == nil || r.seen[key] {
		r.all, r.seen = append(r.all, cluster.Condition{}), map[string]bool{}
	}
	r.seen[key] = true
	c := &r.all[len(r.all)-1]
	switch value = unquoted(value); key {
	case "message":
		c.Place, c.Message = l.Place, value
	case "reason":
		c.Reason = value
	case "status":
		c.Status = value
	case "type":
		c.Type = value
	}
}

// unquoted returns a value of YAML or JSON as its text. One that was cut short has no closing quote.
func unquoted(value string) string {
	if !startsWithAny(value, `"'`) {
		return value
	}
	value = strings.TrimSuffix(value, ",")
	if value[0] == '\'' {
		return strings.ReplaceAll(strings.TrimSuffix(value[1:], "'"), "''", "'")
	}
	if text, err := strconv.Unquote(strings.ReplaceAll(value, "\n", `\n`)); err == nil {
		return text
	}
	return strings.Trim(value, `"`)
}
