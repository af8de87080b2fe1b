package gather

import (
	"bytes"
	"encoding/binary"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Nearly every line of an object is a plain key with a simple value, and a check reads
// only a few of them. So an outline that agrees with the parser stands in for the parsed
// object, and a part is turned into nodes or plain values only when it is asked for.

// usualWidth is more than the length of any real key, and the depth of any real row.
const usualWidth = 400

// agreesWithParser reports whether the parser would accept a piece, and find in it just
// what its outline has. The other functions of this file rely on that.
func (o *outline) agreesWithParser(p *piece) bool {
	if !isPlainASCII(p.text[:p.managed.start]) || !isPlainASCII(p.text[p.managed.end:]) {
		return false
	}
	for i := 1; i < len(o.rows); i++ {
		r, key := &o.rows[i], o.key(i)
		if r.depth+len(key) > usualWidth || bytes.IndexByte(key, '#') >= 0 {
			return false
		}
		if r.hasValue() && !o.isSimple(i) {
			if n := o.leaf(i); n == nil || n.Kind != yaml.ScalarNode {
				return false
			}
		}
	}
	return true
}

// isPlainASCII leaves tabs, other line endings and forbidden characters to the parser.
func isPlainASCII(text []byte) bool {
	const tops = 0x80 * ones
	for ; len(text) >= 8; text = text[8:] {
		w := binary.LittleEndian.Uint64(text)
		controls := ^(w + (0x80-' ')*ones) &^ bytesEqual(w, '\n')
		if (w|(w+ones)|controls)&tops != 0 { // one more than DEL has its top bit set
			return false
		}
	}
	for _, c := range text {
		if c-' ' > '~'-' ' && c != '\n' {
			return false
		}
	}
	return true
}

// isSimple reports whether a row's value is on one line, and means what it says.
func (o *outline) isSimple(i int) bool {
	r := &o.rows[i]
	written := o.text[r.value:r.end]
	return r.continuedTo == 0 && (isPlainScalar(written) || isPlainlyQuoted(written) || o.isBlock(i))
}

// isPlainScalar reports whether a value stands for itself: nothing, a word, a path or a flag.
func isPlainScalar(v []byte) bool {
	if len(v) == 0 {
		return true
	}
	starts := wordBytes[v[0]] == 1 || v[0] == '/' || v[0] == '$' || bytes.HasPrefix(v, []byte("--"))
	if !starts || v[len(v)-1] == ':' {
		return false
	}
	return bytes.IndexByte(v, ' ') < 0 || !bytes.Contains(v, []byte(": ")) && !bytes.Contains(v, []byte(" #"))
}

// isPlainlyQuoted reports whether a value is in quotes, and has no escapes.
func isPlainlyQuoted(v []byte) bool {
	closed := len(v) > 1 && bytes.IndexByte(v[1:], v[0]) == len(v)-2
	return closed && (v[0] == '\'' || v[0] == '"' && bytes.IndexByte(v, '\\') < 0)
}

// styles are those of scalars, by their first character.
var styles = [256]yaml.Style{'\'': yaml.SingleQuotedStyle, '"': yaml.DoubleQuotedStyle, '|': yaml.LiteralStyle}

// node returns a new node that starts at an offset in a row.
func (r *row) node(kind yaml.Kind, offset int, value string) *yaml.Node {
	return &yaml.Node{Kind: kind, Value: value, Line: r.line, Column: 1 + r.depth/2 + offset - r.start}
}

// leaf returns the value of a row that has none below it, or nil if it is not valid.
func (o *outline) leaf(i int) *yaml.Node {
	r := &o.rows[i]
	if r.continuedTo == 0 {
		switch written := o.text[r.value:r.end]; {
		case string(written) == "{}":
			return r.node(yaml.MappingNode, r.value, "")
		case string(written) == "[]":
			return r.node(yaml.SequenceNode, r.value, "")
		case isPlainScalar(written):
			return r.node(yaml.ScalarNode, r.value, string(written))
		}
	}
	if text, ok := o.unfolded(i); ok {
		n := r.node(yaml.ScalarNode, r.value, text)
		n.Style = styles[o.text[r.value]]
		return n
	}
	n := o.parse(i).node
	if n != nil {
		n.Line += r.line - 1
		stripColours(n)
	}
	return n
}

// field returns a row as the parser would.
func (o *outline) field(i int) (f field) {
	r := &o.rows[i]
	if key := o.key(i); key != nil {
		f.key = r.node(yaml.ScalarNode, r.start, string(key))
	}
	if r.next == i+1 {
		f.value = o.leaf(i)
		return f
	}
	first := &o.rows[i+1]
	f.value = first.node(yaml.SequenceNode, first.start, "")
	for below := range o.below(i) {
		child := o.field(below)
		if child.key != nil {
			f.value.Kind, f.value.Content = yaml.MappingNode, append(f.value.Content, child.key)
		}
		f.value.Content = append(f.value.Content, child.value)
	}
	return f
}

// follow returns the row at a path of keys and list indexes, or as far along it as there is one.
func (o *outline) follow(path []any) int {
	at := o.top()
	for _, step := range path {
		name, isKey := step.(string)
		from, index := at, 0
		for i := range o.below(from) {
			if key := o.key(i); key == nil && step == index || key != nil && isKey && name == string(key) {
				at = i
				break
			}
			index++
		}
		if at == from {
			break
		}
	}
	return at
}

// plain returns what a [converter] would make of a row.
func (o *outline) plain(i int) any {
	switch {
	case o.rows[i].next == i+1:
		return (&converter{budget: 1}).value(o.leaf(i), 0)
	case o.key(i+1) == nil:
		var list []any
		for item := range o.below(i) {
			list = append(list, o.plain(item))
		}
		return slices.Clip(list)
	}
	fields := map[string]any{}
	for entry := range o.below(i) {
		if key := o.key(entry); string(key) != managedFields {
			fields[string(key)] = o.plain(entry)
		}
	}
	return fields
}

// entry returns the row whose value plain gives to a key below a row, or 0 if there is none.
func (o *outline) entry(parent int, key string) (last int) {
	for i := range o.below(parent) {
		if own := o.key(i); own != nil && string(own) == key && key != managedFields {
			last = i
		}
	}
	return last
}
