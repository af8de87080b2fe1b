package gather

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// A header is what decides whether an object is wanted.
type header struct{ group, kind, namespace string }

func newHeader(apiVersion, kind, namespace string) header {
	group, _, ok := strings.Cut(apiVersion, "/")
	if !ok {
		group = "core"
	}
	return header{group, kind, namespace}
}

// A span is a range of offsets in a piece's text.
type span struct{ start, end int }

// sniff reads a piece's header without parsing it, and notes where its managed
// fields are. It gives up on anything but the plain form that Kubernetes tools
// write, and then the parser decides.
func (p *piece) sniff() (h header, ok bool) {
	p.managed = span{}
	if p.json {
		return sniffJSON(p.text)
	}
	var apiVersion, kind, namespace string
	hasMetadata := false
	c := &cursor{text: p.text}
	for e := range c.entries(-1, p.item) {
		switch ok = e.key != nil; string(e.key) {
		case "apiVersion":
			apiVersion, ok = plainValue(e.value)
		case "kind":
			kind, ok = plainValue(e.value)
		case "metadata":
			namespace, ok = p.sniffMetadata(c, e)
			hasMetadata = true
		}
		if !ok {
			return header{}, false
		}
		if hasMetadata && apiVersion != "" && kind != "" {
			break
		}
	}
	return newHeader(apiVersion, kind, namespace), apiVersion != "" && kind != ""
}

func (p *piece) sniffMetadata(c *cursor, metadata entry) (namespace string, ok bool) {
	if len(metadata.value) > 0 {
		return "", false
	}
	for e := range c.entries(metadata.indent, false) {
		switch ok = e.key != nil; string(e.key) {
		case "namespace":
			namespace, ok = plainValue(e.value)
		case managedFields:
			below := c.skipBelow(e.indent)
			if len(e.value) == 0 && bytes.IndexByte(p.text[below.start:below.end], '&') < 0 { // an anchor may be needed
				p.managed = below
			}
		}
		if !ok {
			return "", false
		}
	}
	return namespace, true
}

// An entry is a key of a block mapping, with the rest of its line. Its key is nil if it
// is not one plain word.
type entry struct {
	key, value []byte
	indent     int
}

// A cursor goes through the lines of nested mappings, and reads each line once.
type cursor struct {
	text []byte
	at   int
}

// entries goes through the mapping that is below a key with some indent. Its first line
// may have an item's dash. The caller may move on through the lines below an entry.
func (c *cursor) entries(above int, item bool) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for c.at < len(c.text) && (above < 0 || isBelow(c.text[c.at:], above)) {
			line := firstLine(c.text[c.at:])
			if c.at += len(line); isBlank(line) {
				continue
			}
			e := entry{indent: indentOf(line)}
			if item {
				e.indent, item = e.indent+1+indentOf(line[e.indent+1:]), false
			}
			if e.key, e.value = cutKey(line[e.indent:]); !yield(e) {
				return
			}
			c.skipBelow(e.indent)
		}
	}
}

// skipBelow passes over the lines that belong to a key with some indent, and returns them.
func (c *cursor) skipBelow(indent int) span {
	start, at := c.at, c.at
	for at < len(c.text) && isBelow(c.text[at:], indent) {
		at += len(firstLine(c.text[at:]))
	}
	c.at = at
	return span{start, at}
}

// isBelow reports whether a text's first line belongs to an earlier key with some indent.
func isBelow(text []byte, indent int) bool {
	if isIndentedPast(text, indent) {
		return true
	}
	line := firstLine(text[indentOf(text):])
	return isMarker(line, "-") || isBlank(line)
}

func firstLine(text []byte) []byte {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

func isIndentedPast(line []byte, indent int) bool {
	return len(line) > indent && indentOf(line[:indent+1]) > indent
}

// cutKey splits "key: value" where the key is one plain word.
func cutKey(line []byte) (key, value []byte) {
	n := 0
	for n < len(line) && isWordRune(rune(line[n])) {
		n++
	}
	if n == 0 || !isMarker(line[n:], ":") {
		return nil, nil
	}
	return line[:n], bytes.TrimSpace(line[n+1:])
}

// unmanaged returns the text with its managed fields as empty lines. They are
// often half of an object, and nothing reads them.
func (p *piece) unmanaged() []byte {
	lines := bytes.Count(p.text[p.managed.start:p.managed.end], newline)
	if lines == 0 {
		return p.text
	}
	return slices.Concat(p.text[:p.managed.start], bytes.Repeat(newline, lines), p.text[p.managed.end:])
}

func plainValue(value []byte) (string, bool) {
	for _, c := range value {
		if !isWordRune(rune(c)) && c != '.' && c != '/' && c != '-' {
			return "", false
		}
	}
	return string(value), len(value) > 0
}

func sniffJSON(text []byte) (header, bool) {
	var o struct {
		APIVersion, Kind string
		Metadata         struct{ Namespace string }
	}
	err := json.Unmarshal(text, &o)
	return newHeader(o.APIVersion, o.Kind, o.Metadata.Namespace), err == nil && o.Kind != "" && o.APIVersion != ""
}
