package gather

import (
	"bufio"
	"bytes"
	"errors"
)

// A jsonSplitter goes by brackets. The objects of a top-level array are items too.
type jsonSplitter struct {
	*splitter
	emit func(*piece)

	line              int
	depth             int
	itemDepth         int // the depth between items, or 0 outside them
	inString, escaped bool
	into              *piece // nil between pieces
}

func (j *jsonSplitter) run(r *bufio.Reader) error {
	for {
		text, err := r.ReadSlice('\n')
		j.take(text)
		switch {
		case err == nil:
			j.line++
		case errors.Is(err, bufio.ErrBufferFull):
		default:
			if err = ignoreEOF(err); err == nil && j.depth > 0 {
				j.emitUnfinished()
			}
			return err
		}
	}
}

// emitUnfinished hands on the piece in which a file ended, to be reported as malformed.
func (j *jsonSplitter) emitUnfinished() {
	if j.into == nil {
		j.into = &j.doc
	}
	j.emit(j.into)
}

func (j *jsonSplitter) take(text []byte) {
	if !j.inString && bytes.HasPrefix(bytes.TrimLeft(text, " \t"), []byte("//")) {
		text = newline // a line of comment, whose quotes and brackets must not count
	}
	start := 0
	// divert gives the text before i to the current piece, and the rest to another.
	divert := func(i int, next *piece) {
		if j.into != nil {
			j.into.add(text[start:i], j.limit)
		}
		start, j.into = i, next
	}
	for i, c := range text {
		switch {
		case j.inString:
			j.inString = j.escaped || c != '"'
			j.escaped = !j.escaped && c == '\\'
		case c == '"':
			j.inString = j.depth > 0
		case c == '{' || c == '[':
			j.open(c, i, divert)
		case (c == '}' || c == ']') && j.depth > 0:
			j.close(i, divert)
		case c == '/' && j.depth > 0 && j.into == nil:
			divert(i, &j.doc) // for the parser to report, since it may comment out an item
		}
	}
	divert(len(text), j.into)
}

func (j *jsonSplitter) open(bracket byte, i int, divert func(int, *piece)) {
	switch j.depth {
	case 0:
		j.doc.reset(j.line)
		divert(i, &j.doc)
	case j.itemDepth:
		j.item.reset(j.line)
		j.item.list = j.doc.text
		divert(i, &j.item)
	}
	j.depth++
	if bracket == '[' && j.itemDepth == 0 && j.depth <= 2 {
		divert(i+1, &j.doc)
		if j.depth == 1 || bytes.HasSuffix(bytes.TrimRight(j.doc.text, "[: \t\r\n"), []byte(`"items"`)) {
			j.itemDepth, j.into = j.depth, nil
		}
	}
}

func (j *jsonSplitter) close(i int, divert func(int, *piece)) {
	if j.depth == j.itemDepth {
		j.itemDepth = 0
		divert(i, &j.doc)
	}
	switch j.depth--; j.depth {
	case 0:
		divert(i+1, nil)
		j.emit(&j.doc)
	case j.itemDepth:
		divert(i+1, nil)
		j.emit(&j.item)
	}
}
