// Package yamlfile reads the YAML files that people write for Dejabug, such as
// the configuration and the signatures.
//
// It is strict, because a misspelt key that is passed over changes what the bot
// does without a word. [File.Decode] derives a [Schema] from the Go type that it
// fills, checks the file against that, and lists every mistake with its file, its
// line and the likely fix. A check that only the caller can make reports in the
// same form through [File.Errorf].
//
// A struct field is a key if it has a yaml tag. These tags say more about it:
//
//	need:"yes"      the key is required
//	need:"short"    so is this one, and its value alone may stand for the whole struct
//	enum:"a,b"      the values that it may have
//	also:"boolean"  a second JSON type that it may have
//	prose:"yes"     it is never compared with anything, so [File.Exact] passes it over
//	doc:"…"         its description, for editors
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A File is one YAML document.
type File struct {
	// Name is what errors call the file.
	Name string
	Data []byte
	// AllowBlanks lets a key have no value, which is then the same as leaving it out.
	AllowBlanks bool
	// Exact refuses what a word processor puts in place of plain characters, such
	// as smart quotes. A value that holds one looks right, and matches nothing.
	Exact bool
}

// ErrEmpty is in the error for a file that holds no document.
var ErrEmpty = errors.New("the file is empty")

// Decode fills in what v points to. Whatever the file leaves out keeps its value.
func (f File) Decode(v any) error {
	root, err := f.parse()
	if err != nil {
		return err
	}
	c := checker{file: f, checked: map[use]bool{}}
	c.check(root, "the file", SchemaOf(reflect.TypeOf(v)))
	if len(c.mistakes) > 0 {
		return errors.Join(c.mistakes...)
	}
	if err := root.Decode(v); err != nil {
		return f.locate(err)
	}
	return nil
}

// ErrorAt returns an error that starts with the file's name and a line.
func (f File) ErrorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", f.Name, line, fmt.Errorf(format, args...))
}

// Errorf returns an error at a path such as "projects.0.stale.after". A step into
// a list is an item's index or its value. Where the file lacks the rest of the
// path, the line is that of the last step that it has.
func (f File) Errorf(path, format string, args ...any) error {
	// Parsing again spares every healthy file the memory of its syntax tree.
	n, err := f.parse()
	if err != nil {
		return f.ErrorAt(1, format, args...)
	}
	line := n.Line
	for step := range strings.SplitSeq(path, ".") {
		key, value := child(n, step)
		if key == nil {
			break
		}
		line, n = key.Line, value
	}
	return f.ErrorAt(line, format, args...)
}

func child(n *yaml.Node, step string) (key, value *yaml.Node) {
	index := 0
	for key, value := range Entries(n) {
		if key.Value == step || n.Kind == yaml.SequenceNode && strconv.Itoa(index) == step {
			return key, value
		}
		index++
	}
	return nil, nil
}

// Entries returns a mapping's keys with their values, or a list's items twice.
func Entries(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		width := 1
		if n.Kind == yaml.MappingNode {
			width = 2
		}
		for entry := range slices.Chunk(n.Content, width) {
			if !yield(entry[0], entry[width-1]) {
				return
			}
		}
	}
}

// fence is a line that is often copied along with an example.
var fence = regexp.MustCompile("(?m)^```.*")

// parse returns the root of the file's one document.
func (f File) parse() (*yaml.Node, error) {
	data := f.Data
	if bytes.Contains(data, []byte("```")) {
		data = fence.ReplaceAll(data, nil)
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, f.ErrorAt(1, "%w", ErrEmpty)
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, fmt.Errorf("%w; %s", f.locate(err), syntaxAdvice(data))
		case isBlank(doc.Content[0]):
		case root != nil:
			return nil, f.ErrorAt(doc.Line, "a second document begins here, and a file holds only one")
		default:
			root = doc.Content[0]
		}
	}
}

var linePrefix = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

// locate gives the YAML library's errors the form of our own.
func (f File) locate(err error) error {
	messages := []string{err.Error()}
	if many, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = many.Errors
	}
	var errs []error
	for _, message := range messages {
		prefix := linePrefix.FindStringSubmatch(message)
		line, _ := strconv.Atoi(prefix[1])
		errs = append(errs, f.ErrorAt(max(line, 1), "%s", message[len(prefix[0]):]))
	}
	return errors.Join(errs...)
}

// BadValue is for an UnmarshalYAML method to return, so that decoding goes on and
// the error keeps its line. It is nil if err is.
func BadValue(n *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: %v", n.Line, err)}}
}
