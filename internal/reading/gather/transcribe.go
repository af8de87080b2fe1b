package gather

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// Nearly every line of an object is a plain key with a simple value. Its outline has
// those already, and making nodes of them is several times faster than parsing. The
// parser still decides every value that is not simple, and any piece that is in doubt.

// parseQuickly gives what parse would. It uses the outline's buffers.
func (p *piece) parseQuickly(o *outline) ([]*yaml.Node, error) {
	if isPlainASCII(p.text) && o.read(p) {
		t := transcriber{outline: o, spare: make([]yaml.Node, 2*len(o.rows))}
		if root := t.collection(0); !t.failed {
			return []*yaml.Node{root}, nil
		}
	}
	return p.parse()
}

// isPlainASCII leaves tabs, other line endings and forbidden characters to the parser.
func isPlainASCII(text []byte) bool {
	for _, c := range text {
		if c-' ' > '~'-' ' && c != '\n' {
			return false
		}
	}
	return true
}

// A transcriber turns an outline's rows into nodes.
type transcriber struct {
	*outline
	// spare has room for each row's key and value.
	spare  []yaml.Node
	failed bool
}

// usualWidth is more than the length of any real key, and the column of any real row.
const usualWidth = 400

// node returns a new node that starts at an offset in a row.
func (t *transcriber) node(kind yaml.Kind, r *row, offset int, value string) *yaml.Node {
	n := &t.spare[0]
	t.spare = t.spare[1:]
	n.Kind, n.Value, n.Line, n.Column = kind, value, r.line, 1+r.depth/2+offset-r.start
	return n
}

// collection returns the mapping or the list that is below a row.
func (t *transcriber) collection(parent int) *yaml.Node {
	first := &t.rows[parent+1]
	n := t.node(yaml.MappingNode, first, first.start, "")
	if first.keyEnd == 0 {
		n.Kind = yaml.SequenceNode
	}
	n.Content = make([]*yaml.Node, 0, 2*t.countBelow(parent))
	for i := parent + 1; i < t.rows[parent].next && !t.failed; i = t.rows[i].next {
		r, key := &t.rows[i], t.key(i)
		if t.failed = r.depth/2+len(key) > usualWidth || bytes.IndexByte(key, '#') >= 0; key != nil {
			n.Content = append(n.Content, t.node(yaml.ScalarNode, r, r.start, string(key)))
		}
		n.Content = append(n.Content, t.content(i))
	}
	return n
}

func (t *transcriber) countBelow(parent int) (n int) {
	for i := parent + 1; i < t.rows[parent].next; i = t.rows[i].next {
		n++
	}
	return n
}

// content returns what a row holds.
func (t *transcriber) content(i int) *yaml.Node {
	r := &t.rows[i]
	if r.next > i+1 {
		return t.collection(i)
	}
	switch written := t.text[r.value:r.end]; {
	case r.continuedTo > 0:
	case string(written) == "{}":
		return t.node(yaml.MappingNode, r, r.value, "")
	case string(written) == "[]":
		return t.node(yaml.SequenceNode, r, r.value, "")
	case isPlainScalar(written):
		return t.node(yaml.ScalarNode, r, r.value, string(written))
	case quotingOf(written) != 0:
		n := t.node(yaml.ScalarNode, r, r.value, string(written[1:len(written)-1]))
		n.Style = quotingOf(written)
		return n
	}
	n := t.parse(i).node
	if n == nil {
		t.failed = true
		return nil
	}
	moveDown(n, r.line-1)
	stripColours(n)
	return n
}

// isPlainScalar reports whether a value stands for itself: nothing, a word, a path or a flag.
func isPlainScalar(v []byte) bool {
	if len(v) == 0 {
		return true
	}
	starts := wordBytes[v[0]] == 1 || v[0] == '/' || v[0] == '$' || bytes.HasPrefix(v, []byte("--"))
	return starts && v[len(v)-1] != ':' && !bytes.Contains(v, []byte(": ")) && !bytes.Contains(v, []byte(" #"))
}

// quotingOf returns the style of a quoted value that has no escapes, and 0 for any other.
func quotingOf(v []byte) yaml.Style {
	switch last := len(v) - 1; {
	case last < 1 || bytes.IndexByte(v[1:], v[0]) != last-1:
	case v[0] == '\'':
		return yaml.SingleQuotedStyle
	case v[0] == '"' && bytes.IndexByte(v, '\\') < 0:
		return yaml.DoubleQuotedStyle
	}
	return 0
}

func moveDown(n *yaml.Node, lines int) {
	n.Line += lines
	for _, child := range n.Content {
		moveDown(child, lines)
	}
}
