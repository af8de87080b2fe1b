package gather

import (
	"bytes"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// An Object is one Kubernetes object. It is valid only during the visitor's call, but
// the text, fields and evidence that it returns may be kept.
type Object struct {
	Group, Kind, Namespace, Name string
	// File is relative to the gather's root, and Line is where the object starts.
	File string
	Line int

	source source
	// An object has either an outline, or else a node and its fields.
	outline *outline
	node    *yaml.Node
	fields  any
	// converted holds the fields that have been made of the outline's rows so far.
	converted map[int]any
}

// ID is the same for every copy of an object.
func (o *Object) ID() string {
	return o.Group + "/" + o.Kind + "/" + o.Namespace + "/" + o.Name
}

// Field returns the value at a path of keys (strings) as JSON would hold it, without
// metadata.managedFields: maps, []any, strings (times included), int64, float64, bool
// and nil. It is nil if there is none. Visitors share it, and must not change it.
// The longer the path, the less of the object has to be read.
func (o *Object) Field(keys ...any) any {
	if o.outline == nil {
		value := o.fields
		for _, key := range keys {
			fields, _ := value.(map[string]any)
			value = fields[key.(string)]
		}
		return value
	}
	row := o.outline.top()
	for _, key := range keys {
		if row = o.outline.entry(row, key.(string)); row == 0 {
			return nil
		}
	}
	if o.converted == nil {
		o.converted = map[int]any{}
	}
	if o.converted[row] == nil {
		o.converted[row] = o.outline.plain(row)
	}
	return o.converted[row]
}

// At returns the field at a path of keys (strings) and list indexes (ints), or
// as far along that path as the object goes.
func (o *Object) At(path ...any) finding.Evidence {
	f := o.follow(path)
	return o.evidence(f.line(), f.text(0))
}

// Find returns the first place at or below a path where a value holds a phrase,
// whatever the letter case. The evidence has the line on which the phrase starts,
// and the text around it without YAML's folding and escapes. If the phrase is not
// there, Find returns what At would, and false.
func (o *Object) Find(phrase string, path ...any) (finding.Evidence, bool) {
	phrase = literal.Lower(phrase)
	for f := range o.follow(path).scalars() {
		if at := strings.Index(literal.Lower(f.value.Value), phrase); at >= 0 {
			return o.evidence(o.source.lineOf(f.value, at), f.text(at)), true
		}
	}
	return o.At(path...), false
}

var unquoted = strings.NewReplacer(`"`, "", "'", "")

func (o *Object) evidence(line int, text string) finding.Evidence {
	before, written, after := o.source.around(line)
	// Where only quotes and punctuation differ, show what the reader will find there.
	if written = strings.TrimSpace(written); strings.Trim(unquoted.Replace(written), "- ,") == text {
		text = written
	}
	return finding.Evidence{File: o.File, Line: o.source.offset + line, Text: text, Before: before, After: after}
}

func (o *Object) follow(path []any) field {
	if o.outline != nil {
		return o.outline.field(o.outline.follow(path))
	}
	f := field{value: o.node}
	for _, step := range path {
		next, ok := f.child(step)
		if !ok {
			break
		}
		f = next
	}
	return f
}

// A field is a value, and its key if it is in a mapping.
type field struct{ key, value *yaml.Node }

func (f field) children() iter.Seq2[int, field] {
	return func(yield func(int, field) bool) {
		content := f.value.Content
		for i := 0; i < len(content); i++ {
			child := field{value: content[i]}
			if f.value.Kind == yaml.MappingNode {
				i++
				child = field{key: content[i-1], value: content[i]}
			}
			if !yield(i, child) {
				return
			}
		}
	}
}

func (f field) child(step any) (field, bool) {
	for i, c := range f.children() {
		if c.key == nil && step == i || c.key != nil && step == c.key.Value {
			return c, true
		}
	}
	return field{}, false
}

func (f field) scalars() iter.Seq[field] {
	return func(yield func(field) bool) { f.walk(yield) }
}

func (f field) walk(yield func(field) bool) bool {
	if f.value.Kind == yaml.ScalarNode {
		return yield(f)
	}
	for _, c := range f.children() {
		if !c.isManagedFields() && !c.walk(yield) {
			return false
		}
	}
	return true
}

// managedFields is the API server's bookkeeping, which repeats an object's keys and
// is often most of its size.
const managedFields = "managedFields"

func (f field) isManagedFields() bool { return f.key != nil && f.key.Value == managedFields }

func (f field) line() int {
	if f.key != nil {
		return f.key.Line
	}
	return f.value.Line
}

// text shows the field. Of a value with several lines, it shows the one that
// holds the byte at an offset.
func (f field) text(at int) string {
	if f.value.Kind != yaml.ScalarNode && f.key == nil {
		for _, c := range f.children() {
			return c.text(0)
		}
	}
	value := f.value.Value
	start := strings.LastIndexByte(value[:at], '\n') + 1
	value, _, _ = strings.Cut(value[start:], "\n")
	if f.key != nil && start == 0 {
		value = f.key.Value + ": " + value
	}
	return strings.TrimSpace(value)
}

// A File is a whole file that a plan asked for.
type File struct {
	// Name is relative to the gather's root.
	Name string
	Data []byte
}

// Line returns the number of the first line that holds s, or 1 if none does.
func (f *File) Line(s string) int {
	return 1 + bytes.Count(f.Data[:max(bytes.Index(f.Data, []byte(s)), 0)], newline)
}
