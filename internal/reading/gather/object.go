package gather

import (
	"bytes"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// An Object is one Kubernetes object. It may be kept, but it is large: keep
// what is needed from it instead.
type Object struct {
	Group, Kind, Namespace, Name string
	// File is relative to the gather's root, and Line is where the object starts.
	File string
	Line int
	// Fields holds the object as JSON would, without metadata.managedFields:
	// maps, []any, strings (times included), int64, float64, bool and nil.
	// Visitors share it, and must not change it.
	Fields map[string]any

	node   *yaml.Node
	source source
	// outline stands for node in an object that is only skimmed.
	outline *outline
}

// ID is the same for every copy of an object.
func (o *Object) ID() string {
	return o.Group + "/" + o.Kind + "/" + o.Namespace + "/" + o.Name
}

// Decode fills a struct with yaml tags from the object.
func (o *Object) Decode(v any) error { return o.node.Decode(v) }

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

// isManagedFields picks out the API server's bookkeeping, which repeats an
// object's keys and is often most of its size.
func (f field) isManagedFields() bool { return f.key != nil && f.key.Value == "managedFields" }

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
