package paste

import (
	"strconv"
	"strings"
)

// A record is a run of fields that belong together: one item of a YAML list,
// one JSON object, or one entry in the output of oc describe.
type record struct {
	span
	fields map[string]any
	// closed is set once a condition's type has followed its status. The fields
	// are then in alphabetical order, and no more can follow.
	closed bool
}

// key matches the start of a field, in JSON (group 2), in YAML (4) or as
// oc describe prints it (5). Groups 1 and 3 mark the start of an item.
var key = newPattern(`(\{\s*)?[\\\n]*["“”](\n?\w[\w\n]*)[\\\n]*["“”]\s?:\s*|` +
	`(?:^|[\n\f])[ \t]*(?:(- +)?([a-z]\w*)|([A-Z][a-z]+(?: [A-Z][A-Za-z]+){0,3})):(?:[ \t]+|\B)`)

var (
	// scalar matches a value. Only a quoted one may have been wrapped.
	scalar = lazily(`^[\\\n]*["'“”‘’]([^\\"'“”‘’\f]*)|^([^,}\n\f]*)`)
	// interruption is a command, or a new passage that is not indented under any field.
	interruption = lazily(`\f(?:[ \t]*` + prompt + `|[IWEF\d]|[ \t]*\n\S)`)
)

func (p *Paste) findRecords() {
	var open *record
	last := 0
	for _, at := range p.matches(key) {
		group := func(n int) string { return p.clean[max(0, at[2*n]):max(0, at[2*n+1])] }
		name := camel(unwrap(group(2)) + group(4) + group(5))
		start := at[0]
		if c := p.clean[start]; c == '\n' || c == '\f' {
			start++ // past the line break
		}
		if open == nil || group(1)+group(3) != "" || open.closed || open.fields[name] != nil || parted(p.clean[last:max(last, start+1)]) {
			p.records = append(p.records, record{span: span{start, start}, fields: map[string]any{}})
			open = &p.records[len(p.records)-1]
		}
		open.fields[name] = value(p.clean[at[1]:min(len(p.clean), at[1]+200)])
		open.closed = name == "type" && open.fields["status"] != nil && open.fields["status"] != ""
		open.end, last = p.valueEnd(at[1], group(2) != ""), at[1]
	}
}

// parted reports whether the text between two fields keeps them apart.
func parted(between string) bool {
	return len(between) > 8*reach || interruption().MatchString(between)
}

// valueEnd returns where the last value of a record ends: with its line, or with
// the lines that are indented further.
func (p *Paste) valueEnd(start int, json bool) int {
	line := p.Line(start)
	if json {
		return p.lineEnd(line)
	}
	depth := p.indent(line)
	for line < len(p.lines) && p.indent(line+1) > depth && p.lineEnd(line)-start < reach {
		line++
	}
	return p.lineEnd(line)
}

func (p *Paste) indent(line int) int {
	text := p.clean[p.lines[line-1]:p.lineEnd(line)]
	return len(text) - len(strings.TrimLeft(text, " \t-"))
}

// camel turns oc describe's "Last Failed Revision" back into the field's name.
func camel(name string) string {
	return strings.ToLower(name[:1]) + strings.ReplaceAll(name[1:], " ", "")
}

func unwrap(s string) string { return strings.ReplaceAll(s, "\n", "") }

func value(text string) any {
	m := scalar().FindStringSubmatch(text)
	s := strings.TrimSpace(unwrap(m[1]) + m[2])
	if n, err := strconv.ParseInt(s, 10, 64); err == nil {
		return n
	}
	if s == "true" || s == "false" {
		return s == "true"
	}
	return s
}

// Fields returns the simple fields that stand around an offset, as the API names
// them. It returns nil where there are none.
func (p *Paste) Fields(offset int) map[string]any {
	p.study()
	if r, ok := covering(p.records, offset); ok {
		return r.fields
	}
	return nil
}
