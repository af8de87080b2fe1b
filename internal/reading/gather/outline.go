package gather

import (
	"bytes"
	"iter"
	"strings"
)

// An outline is the shape of an object in block YAML, as its indentation gives it.
// Making one costs a small fraction of parsing, and is enough to go to a field and
// read a simple scalar. Any other value is left to the parser, when it is asked for.
// An outline keeps its buffers from one object to the next.
type outline struct {
	source
	// rows starts with one for the whole object.
	rows []row
	// open is the last row, with those that it is below.
	open []int
}

// A row is a key or an item's dash, with the value on its line if it has one.
type row struct {
	// start, value and end are offsets in the text. Without a value, that is at the end.
	start, value, end int
	// keyEnd is 0 for a dash.
	keyEnd int
	line   int
	// depth is twice the column, and one more for a dash, which may stand in its key's.
	depth int
	// next is the first row that is not below this one.
	next int
	// continuedTo is where the value ends if it goes on in further lines, and otherwise 0.
	continuedTo int
}

func (r *row) hasValue() bool { return r.value < r.end }

// read makes the outline of a piece. It fails on any form but the one that
// Kubernetes tools write, and then the parser decides.
func (o *outline) read(p *piece) bool {
	if p.json || p.over || hasAlias(p.text) {
		return false
	}
	o.source, o.rows, o.open = p.source, append(o.rows[:0], row{depth: -2}), append(o.open[:0], 0)
	for start, line := 0, 1; start < len(p.text); line++ {
		if start == p.managed.start && start < p.managed.end {
			start, line = p.managed.end, line+bytes.Count(p.text[start:p.managed.end], newline)-1
			continue
		}
		end := len(p.text)
		if i := bytes.IndexByte(p.text[start:], '\n'); i >= 0 {
			end = start + i
		}
		if !o.addLine(start, end, line) {
			return false
		}
		start = end + 1
	}
	o.closeTo(-2)
	return len(o.rows) > 1
}

func (o *outline) addLine(start, end, line int) bool {
	for end > start && isSpace(o.text[end-1]) {
		end--
	}
	at := start + indentOf(o.text[start:end])
	if last := &o.rows[len(o.rows)-1]; last.hasValue() && 2*(at-start) > last.depth && at < end {
		last.continuedTo = end
		return true
	}
	for first := true; at < end && (!first || o.text[at] != '#'); first = false {
		r := row{start: at, value: end, end: end, line: line, depth: 2 * (at - start)}
		if isMarker(o.text[at:end], "-") {
			r.depth++
			at += 1 + indentOf(o.text[at+1:end])
		} else if n := keyLength(o.text[at:end]); n > 0 {
			r.keyEnd = at + n
			r.value, at = r.keyEnd+1+indentOf(o.text[r.keyEnd+1:end]), end
		} else {
			o.rows[len(o.rows)-1].value = at // that of the dash before it
			return !first
		}
		if !o.add(r) {
			return false
		}
	}
	return true
}

// add reports whether a row is in line with the others below the same one.
func (o *outline) add(r row) bool {
	o.closeTo(r.depth)
	parent := o.open[len(o.open)-1]
	o.open, o.rows = append(o.open, len(o.rows)), append(o.rows, r)
	return o.rows[parent+1].depth == r.depth && !o.rows[parent].hasValue()
}

func (o *outline) closeTo(depth int) {
	for n := len(o.open); n > 0 && o.rows[o.open[n-1]].depth >= depth; n-- {
		o.rows[o.open[n-1]].next, o.open = len(o.rows), o.open[:n-1]
	}
}

// keyLength returns the length of the plain key that starts a line, or 0.
func keyLength(line []byte) int {
	n := bytes.IndexByte(line, ':')
	if n <= 0 || wordBytes[line[0]] == 0 || isSpace(line[n-1]) || n+1 < len(line) && line[n+1] != ' ' {
		return 0
	}
	return n
}

// hasAlias reports whether one field may need another to be understood.
func hasAlias(text []byte) bool {
	for {
		i := bytes.IndexByte(text, '*')
		if i < 0 || i+1 == len(text) {
			return false
		}
		before := bytes.TrimRight(text[:i], " ")
		if n := len(before); n > 0 && wordBytes[text[i+1]] == 1 && strings.IndexByte(":-,[", before[n-1]) >= 0 {
			return true
		}
		text = text[i+1:]
	}
}

// top returns the row of the object itself, which is its dash if it is an item.
func (o *outline) top() int {
	if o.rows[1].keyEnd == 0 {
		return 1
	}
	return 0
}

// below yields the rows that are directly below one.
func (o *outline) below(parent int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := parent + 1; i < o.rows[parent].next && yield(i); {
			i = o.rows[i].next
		}
	}
}

func (o *outline) value(i int) Value {
	first := i
	if o.rows[i].keyEnd == 0 && o.rows[i].next > i+1 {
		first++
	}
	return Value{outline: o, row: i, line: o.offset + o.rows[first].line}
}

// key returns nil for a dash.
func (o *outline) key(i int) []byte {
	if r := &o.rows[i]; r.keyEnd > 0 {
		return o.text[r.start:r.keyEnd]
	}
	return nil
}

// isBlock reports whether all that a row holds is in the rows below it.
func (o *outline) isBlock(i int) bool {
	r := &o.rows[i]
	switch string(o.text[r.value:r.end]) {
	case "", "{}", "[]":
		return true
	}
	return false
}

// scalar returns a row's value if it is on one line, and has no escapes.
func (o *outline) scalar(i int) (text string, ok bool) {
	r := &o.rows[i]
	switch value, n := o.text[r.value:r.end], r.end-r.value; {
	case r.continuedTo > 0:
		return "", false
	case n == 0 || string(value) == "null":
		return "", true
	case n > 1 && value[0] == '"' && value[n-1] == '"':
		return string(value[1 : n-1]), !bytes.ContainsAny(value[1:n-1], `"\`)
	default:
		return string(value), wordBytes[value[0]] == 1 && bytes.IndexByte(value, '#') < 0 && !bytes.EqualFold(value, []byte("null"))
	}
}

// endOf returns where the line of the next row starts, after a row that has a value.
func (o *outline) endOf(i int) int {
	if next := o.rows[i].next; next < len(o.rows) {
		return o.rows[next].start - o.rows[next].depth/2
	}
	return len(o.text)
}

// parse gives a row that has a value to the parser.
func (o *outline) parse(i int) Value {
	r := &o.rows[i]
	n, err := yamlDocuments(append(bytes.Repeat([]byte(" "), r.depth/2), o.text[r.start:o.endOf(i)]...))()
	if err != nil || len(n.Content) == 0 {
		return Value{}
	}
	return Value{node: n.Content[len(n.Content)-1], offset: o.offset + r.line - 1}
}
