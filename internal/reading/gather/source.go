package gather

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// neighbours is how many lines evidence shows on each side.
	neighbours = 2
	// longestNeighbour keeps minified JSON and embedded files out of evidence. A
	// longer line is left out, since a secret that was cut short might not be
	// recognised as one.
	longestNeighbour = 1000
)

var newline = []byte{'\n'}

// A source is the stretch of a file from which an object was parsed. Its own
// lines count from 1, as those of the parsed nodes do.
type source struct {
	text []byte
	// offset is the number of the file's lines that come before text.
	offset int
}

func (s source) around(line int) (before []string, at string, after []string) {
	n := 0
	for text := range bytes.Lines(s.text) {
		n++
		switch {
		case n > line+neighbours:
			return before, at, after
		case n < line-neighbours || len(text) > longestNeighbour:
		case n == line:
			at = string(trimEnd(text))
		case n < line:
			before = append(before, string(trimEnd(text)))
		default:
			after = append(after, string(trimEnd(text)))
		}
	}
	return before, at, after
}

// lineOf returns the line that holds the byte at an offset in a scalar's value.
// Folding and escapes move words but keep their order, so it counts the
// occurrences of the word at that offset.
func (s source) lineOf(scalar *yaml.Node, at int) int {
	skip := strings.IndexFunc(scalar.Value[at:], isWordRune)
	if skip < 0 {
		return scalar.Line
	}
	word := scalar.Value[at+skip:]
	if end := strings.IndexFunc(word, isSeparator); end >= 0 {
		word = word[:end]
	}
	earlier := strings.Count(scalar.Value[:at+skip], word)
	n := 0
	for text := range bytes.Lines(s.text) {
		if n++; n < scalar.Line {
			continue
		}
		if n == scalar.Line {
			text = text[min(max(scalar.Column-1, 0), len(text)):]
		}
		if earlier -= bytes.Count(text, []byte(word)); earlier < 0 {
			return n
		}
	}
	return scalar.Line
}

func trimEnd(line []byte) []byte { return bytes.TrimRight(line, "\r\n") }

// isWordRune reports whether r is written as itself in every style of YAML and JSON.
func isWordRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

func isSeparator(r rune) bool { return !isWordRune(r) }
