package gather

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/values/colour"
)

// These are far beyond any real object.
const (
	maxNesting = 500
	// maxValues bounds the memory for an object that is nothing but tiny values,
	// each of which takes a node of 150 bytes.
	maxValues = 150_000
)

// A flaw says what is wrong with an object, in words that quote none of it.
type flaw struct{ error }

var (
	errAliases = flaw{errors.New("its YAML aliases expand to many times its size, which is the limit")}
	errNesting = flaw{fmt.Errorf("it is nested more than %d levels deep, the limit", maxNesting)}
	errValues  = flaw{fmt.Errorf("it has more than %d values, the limit", maxValues)}
	errComment = flaw{errors.New("it has a comment, which JSON does not allow")}
	errComma   = flaw{errors.New("it has a comma before a closing bracket, which JSON does not allow")}
	errTabs    = flaw{errors.New("it is indented with tabs, which YAML does not allow")}
	errNoKind  = flaw{errors.New("it has no kind")}
)

// isTooDense counts the marks of which every value but the first needs one.
func (p *piece) isTooDense() bool {
	if len(p.text) <= maxValues {
		return false
	}
	n := 0
	for _, mark := range []string{",", "[", "{", "- ", "-\n", "-\r", "-\t", ":", "?"} {
		n += bytes.Count(p.text, []byte(mark))
	}
	return n > maxValues
}

// parse returns the documents in a piece. JSON gives the same nodes as YAML.
func (p *piece) parse() ([]*yaml.Node, error) {
	next := yamlDocuments(p.unmanaged())
	if p.json {
		next = jsonDocuments(p.text)
	}
	var docs []*yaml.Node
	for {
		doc, err := next()
		if ignoreEOF(err) != nil && !p.json && bytes.Contains(p.text, []byte("\n\t")) {
			err = errTabs
		}
		if err != nil {
			return docs, ignoreEOF(err)
		}
		stripColours(doc)
		docs = append(docs, doc)
	}
}

// stripColours is for a message that quotes a program's output, and has its colour codes as escapes.
func stripColours(n *yaml.Node) {
	for f := range (field{value: n}).scalars() {
		f.value.Value = colour.Strip(f.value.Value)
	}
}

func yamlDocuments(text []byte) func() (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	return func() (*yaml.Node, error) {
		var doc yaml.Node
		if err := decoder.Decode(&doc); err != nil {
			return nil, err
		}
		return doc.Content[0], nil
	}
}

// jsonDocuments does not use the YAML parser, which rejects some JSON escapes.
func jsonDocuments(text []byte) func() (*yaml.Node, error) {
	p := &jsonParser{decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
	p.decoder.UseNumber()
	return func() (*yaml.Node, error) { return p.value(0) }
}

type jsonParser struct {
	decoder      *json.Decoder
	text         []byte
	offset, line int
}

func (p *jsonParser) value(depth int) (*yaml.Node, error) {
	token, err := p.token(depth)
	if err != nil {
		return nil, err
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: p.line}
	switch token := token.(type) {
	case json.Delim:
		return n, p.collection(n, token, depth+1)
	case string:
		n.Tag, n.Value = "!!str", token
	case nil:
		n.Value = "null"
	default:
		n.Value = fmt.Sprint(token)
	}
	return n, nil
}

func (p *jsonParser) collection(n *yaml.Node, open json.Delim, depth int) error {
	if depth > maxNesting {
		return errNesting
	}
	if n.Kind = yaml.SequenceNode; open == '{' {
		n.Kind = yaml.MappingNode
	}
	for p.decoder.More() {
		child, err := p.value(depth)
		if err != nil {
			return err
		}
		n.Content = append(n.Content, child)
	}
	_, err := p.token(depth)
	return err
}

func (p *jsonParser) token(depth int) (json.Token, error) {
	token, err := p.decoder.Token()
	if errors.Is(err, io.EOF) && depth > 0 {
		err = io.ErrUnexpectedEOF
	}
	offset := int(p.decoder.InputOffset())
	p.line += bytes.Count(p.text[p.offset:offset], newline)
	p.offset = offset
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = cmp.Or(handEdit(p.text[:offset], p.text[offset:]), err)
	}
	return token, err
}

// handEdit names the usual causes of a syntax error, from the text on each side.
func handEdit(before, after []byte) error {
	startsWith := func(s string) bool { return bytes.HasPrefix(after, []byte(s)) }
	switch {
	case startsWith("//") || startsWith("/*") || startsWith("#"):
		return errComment
	case (startsWith("}") || startsWith("]")) && bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")):
		return errComma
	}
	return nil
}

// A converter turns nodes into plain values, within a budget of nodes. The YAML
// library would turn times into another type when they happen to be unquoted.
type converter struct {
	budget int
	err    error
}

func (c *converter) value(n *yaml.Node, depth int) any {
	if c.budget--; c.budget < 0 {
		c.err = errAliases
	} else if depth > maxNesting {
		c.err = errNesting
	}
	if c.err != nil {
		return nil
	}
	switch n.Kind {
	case yaml.AliasNode:
		return c.value(n.Alias, depth+1)
	case yaml.MappingNode:
		m := make(map[string]any, len(n.Content)/2)
		for _, f := range (field{value: n}).children() {
			if !f.isManagedFields() {
				m[f.key.Value] = c.value(f.value, depth+1)
			}
		}
		return m
	case yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i, child := range n.Content {
			list[i] = c.value(child, depth+1)
		}
		return list
	}
	return scalar(n)
}

func scalar(n *yaml.Node) any {
	if v := n.Value; n.Tag == "" && len(v) > len("false") && (v[0] == '/' || unicode.IsLetter(rune(v[0]))) {
		return v // no number or keyword looks like this, and the library is slow to say so
	}
	switch n.ShortTag() {
	case "!!null":
		return nil
	case "!!bool":
		return strings.EqualFold(n.Value, "true")
	case "!!int":
		if i, err := strconv.ParseInt(n.Value, 0, 64); err == nil {
			return i
		}
	case "!!float":
		if f, err := strconv.ParseFloat(n.Value, 64); err == nil {
			return f
		}
	}
	return n.Value
}

// text returns the scalar at a path of keys, or "".
func text(n *yaml.Node, keys ...string) string {
	f := field{value: n}
	for _, key := range keys {
		var ok bool
		if f, ok = f.child(key); !ok {
			return ""
		}
	}
	return f.value.Value
}
