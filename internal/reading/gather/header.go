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
	for e := range entries(p.text, span{0, len(p.text)}, p.item) {
		switch ok = e.key != nil; string(e.key) {
		case "apiVersion":
			apiVersion, ok = plainValue(e.value)
		case "kind":
			kind, ok = plainValue(e.value)
		case "metadata":
			namespace, ok = p.sniffMetadata(e)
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

func (p *piece) sniffMetadata(metadata entry) (namespace string, ok bool) {
	if len(metadata.value) > 0 {
		return "", false
	}
	for e := range entries(p.text, metadata.below, false) {
		switch ok = e.key != nil; string(e.key) {
		case "namespace":
			namespace, ok = plainValue(e.value)
		case managedFields:
			if len(e.value) == 0 && bytes.IndexByte(p.text[e.below.start:e.below.end], '&') < 0 { // an anchor may be needed
				p.managed = e.below
			}
		}
		if !ok {
			return "", false
		}
	}
	return namespace, true
}

// An entry is a key of a block mapping, with the rest of its line and the lines
// below that belong to it. Its key is nil if it is not one plain word.
type entry struct {
	key, value []byte
	below      span
}

// entries goes through the mapping in a span, whose first line may have an item's dash.
func entries(text []byte, in span, item bool) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		var e entry
		indent := -1
		for offset := in.start; offset < in.end; {
			start, line := offset, text[offset:in.end]
			if end := bytes.IndexByte(line, '\n'); end >= 0 {
				line = line[:end+1]
			}
			offset += len(line)
			if indent >= 0 && isIndentedPast(line, indent) {
				continue
			}
			at := indentOf(line)
			if indent >= 0 && isMarker(line[at:], "-") || isBlank(line[at:]) {
				continue
			}
			if e.below.end = start; indent >= 0 && !yield(e) {
				return
			}
			if indent < 0 && item {
				at += 1 + indentOf(line[at+1:])
			}
			e, indent = entry{below: span{start: offset}}, at
			e.key, e.value = cutKey(line[at:])
		}
		if e.below.end = in.end; indent >= 0 {
			yield(e)
		}
	}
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
