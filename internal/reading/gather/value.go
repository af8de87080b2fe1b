package gather

import (
	"iter"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// A Value is some part of an object. One that is absent, or of another type than
// is asked for, reads as empty: people edit the files that they attach, and one
// bad field is no reason to lose the others.
//
// It is either parsed, or a row of an [outline] that is parsed only if it has to be.
type Value struct {
	node *yaml.Node
	// offset is the number of the file's lines before those that node counts.
	offset int

	outline *outline
	row     int

	line int
}

// Root returns the whole object as a value.
func (o *Object) Root() Value {
	if o.outline != nil {
		return o.outline.value(o.outline.top())
	}
	return Value{node: o.node, offset: o.source.offset, line: o.Line}
}

// Line returns the line of the value's key or, for an item of a list, its first
// line. It is zero if the value is absent.
func (v Value) Line() int { return v.line }

// Get returns the value at a path of keys.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		v = v.child(key)
	}
	return v
}

func (v Value) child(key string) Value {
	if o := v.outline; o != nil && o.isBlock(v.row) {
		for i := range o.below(v.row) {
			if string(o.key(i)) == key {
				return o.value(i)
			}
		}
	} else if v = v.parsed(); v.node != nil && v.node.Kind == yaml.MappingNode {
		for pair := v.node.Content; len(pair) > 1; pair = pair[2:] {
			if pair[0].Value == key {
				return v.below(field{pair[0], pair[1]})
			}
		}
	}
	return Value{}
}

func (v Value) parsed() Value {
	if v.outline != nil {
		return v.outline.parse(v.row)
	}
	return v
}

func (v Value) below(f field) Value {
	child := Value{node: f.value, offset: v.offset, line: v.offset + f.line()}
	if f.value.Kind == yaml.AliasNode {
		child.node = f.value.Alias
	}
	return child
}

// Items yields the items of a list.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for key, child := range v.children {
			if key != nil || !yield(child) {
				return
			}
		}
	}
}

// Map returns a mapping of strings, or nil if it is empty.
func (v Value) Map() map[string]string {
	var m map[string]string
	for key, child := range v.children {
		if key == nil {
			break
		}
		if m == nil {
			m = map[string]string{}
		}
		m[string(key)] = child.Text()
	}
	return m
}

// Text returns a scalar as it is written, but for its quoting. That of null is "".
func (v Value) Text() string {
	if v.outline != nil {
		if text, ok := v.outline.scalar(v.row); ok {
			return text
		}
		if text, ok := v.outline.unfolded(v.row); ok {
			return text
		}
	}
	if v = v.parsed(); v.node == nil || v.node.ShortTag() == "!!null" {
		return ""
	}
	return v.node.Value
}

// Int returns a whole number, or 0.
func (v Value) Int() int {
	text := v.Text()
	if text == "" {
		return 0 // without the cost of an error
	}
	n, _ := strconv.Atoi(text)
	return n
}

// Bool reports whether the value is true.
func (v Value) Bool() bool { return strings.EqualFold(v.Text(), "true") }

// Time returns a time, which is zero if it is masked or malformed.
func (v Value) Time() time.Time { return ParseTime(v.Text()) }

// children yields a mapping's entries, or a list's items with no key.
func (v Value) children(yield func([]byte, Value) bool) {
	if o := v.outline; o != nil && o.isBlock(v.row) {
		for i := range o.below(v.row) {
			if !yield(o.key(i), o.value(i)) {
				return
			}
		}
	} else if v = v.parsed(); v.node != nil {
		for _, f := range (field{value: v.node}).children() {
			var key []byte
			if f.key != nil {
				key = append([]byte{}, f.key.Value...)
			}
			if !yield(key, v.below(f)) {
				return
			}
		}
	}
}
