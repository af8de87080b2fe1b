package signature

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A file is where a signature was written.
type file struct {
	name     string // as errors show it
	data     []byte
	cases    func() ([]byte, error)
	builtIn  bool
	replaces *Signature
}

var fence = regexp.MustCompile("(?m)^```.*")

// unfenced empties the lines of a code fence that was copied along with the file.
func (f file) unfenced() []byte {
	if !bytes.Contains(f.data, []byte("```")) {
		return f.data
	}
	return fence.ReplaceAll(f.data, nil)
}

// decode checks the file against a schema, and fills in v.
func (f file) decode(what string, s *schema, v any) error {
	var doc, next yaml.Node
	dec := yaml.NewDecoder(bytes.NewReader(f.unfenced()))
	if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
		return f.errorAt(1, "the file is empty")
	} else if err != nil {
		return f.yamlError(err)
	}
	if err := dec.Decode(&next); err == nil && next.Content[0].Tag != "!!null" {
		return f.errorAt(next.Line, "a second document begins here; give it a file of its own")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return f.yamlError(err)
	}
	var errs []error
	s.verify(what, doc.Content[0], func(line int, format string, args ...any) {
		errs = append(errs, f.errorAt(line, format, args...))
	})
	if errs != nil {
		return errors.Join(errs...)
	}
	if err := doc.Decode(v); err != nil {
		return f.yamlError(err)
	}
	return nil
}

var yamlLine = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

// yamlHints give the usual causes of the parser's most obscure messages.
var yamlHints = map[string]string{
	"mapping values are not allowed in this context": `; text that holds ": " needs quotes, and a key needs a plain space after it`,
	"found character that cannot start any token":    "; indent with spaces, not tabs, and quote text that starts with ` or @",
}

func (f file) yamlError(err error) error {
	messages := []string{err.Error()}
	if many, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = many.Errors
	}
	var errs []error
	for _, message := range messages {
		m := yamlLine.FindStringSubmatch(message)
		line, _ := strconv.Atoi(m[1])
		errs = append(errs, f.errorAt(max(line, 1), "%s%s", message[len(m[0]):], yamlHints[message[len(m[0]):]]))
	}
	return errors.Join(errs...)
}

func (f file) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", f.name, line, fmt.Errorf(format, args...))
}

// errorIn returns an error at a path of keys and list values, such as
// "checks.stuck.where" or "explains.some-id". Parsing again spares every healthy
// signature the memory of its syntax tree.
func (f file) errorIn(path, format string, args ...any) error {
	var doc yaml.Node
	line := 1
	if yaml.Unmarshal(f.unfenced(), &doc) == nil {
		n := doc.Content[0]
		for step := range strings.SplitSeq(path, ".") {
			for key, value := range entries(n) {
				if key.Value == step {
					line, n = key.Line, value
				}
			}
		}
	}
	return f.errorAt(line, format, args...)
}

// entries returns a mapping's keys with their values, or a list's items twice.
func entries(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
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
