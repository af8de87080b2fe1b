package gather

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"regexp"
	"sync"
)

// A piece is a stretch of a file that can be parsed on its own: one item of a
// List, or a document without its items. Its text is valid only during the call
// that receives it.
type piece struct {
	source
	json bool
	// item is set for an item, and list is then what came before the List's items.
	item bool
	list []byte
	// over is set when text is only the start of a piece that is over the limit.
	over bool
	// managed is where sniff found the managed fields.
	managed span
}

func (p *piece) add(text []byte, limit int) {
	if room := limit - len(p.text); len(text) > room {
		text, p.over = text[:room], true
	}
	p.text = append(p.text, text...)
}

func (p *piece) reset(offset int) {
	p.text, p.offset, p.over = p.text[:0], offset, false
}

// A splitter cuts a file into pieces without parsing it, so that a List of any
// size takes no more memory than its largest item. It keeps its buffers from one
// file to the next.
type splitter struct {
	limit     int
	doc, item piece
}

// split calls emit with each whole piece, and returns an error only for a read.
func (s *splitter) split(r *bufio.Reader, emit func(*piece)) error {
	json := holdsJSON(r)
	s.doc.json, s.item.json, s.item.item = json, json, true
	s.doc.reset(0)
	s.item.reset(0)
	if json {
		return (&jsonSplitter{splitter: s, emit: emit}).run(r)
	}
	return (&yamlSplitter{splitter: s, emit: emit}).run(r)
}

// jsonStart allows for comments, which would otherwise hide that a file is JSON.
var jsonStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(?:[\s\[]|//.*\n|/\*(?s:.*?)\*/)*\{\s*["/]`)
})

func holdsJSON(r *bufio.Reader) bool {
	head, _ := r.Peek(4 << 10)
	isYAML := len(head) > 0 && (isWordRune(rune(head[0])) || head[0] == '-') // which is quicker to tell
	return !isYAML && jsonStart().Match(head)
}

// A yamlSplitter goes by indentation, which in block style marks where each item
// starts. A List in any other style stays in one piece.
type yamlSplitter struct {
	*splitter
	emit func(*piece)

	line      int  // the number of lines so far
	inItems   bool // after the key "items"
	versioned bool // after the key "apiVersion"
	dash      int  // the column of the items' dashes, once there is an item
}

func (y *yamlSplitter) run(r *bufio.Reader) error {
	for {
		y.takeIndented(r)
		text, err := r.ReadSlice('\n')
		if len(text) > 0 {
			into := y.take(text)
			for errors.Is(err, bufio.ErrBufferFull) {
				text, err = r.ReadSlice('\n')
				into.add(text, y.limit)
			}
			y.line++
		}
		if err != nil {
			if err = ignoreEOF(err); err == nil {
				y.endDocument()
			}
			return err
		}
	}
}

// takeIndented adds the buffered lines that start with a space all at once, where
// they can only continue the current piece. That is nearly every line.
func (y *yamlSplitter) takeIndented(r *bufio.Reader) {
	into := &y.doc
	if y.inItems {
		if into = &y.item; len(into.text) == 0 || y.dash > 0 {
			return
		}
	}
	buffered, _ := r.Peek(r.Buffered())
	lines := buffered[:indentedLines(buffered)]
	into.add(lines, y.limit)
	y.line += bytes.Count(lines, newline)
	_, _ = r.Discard(len(lines)) // they are buffered
}

// indentedLines returns the length of some whole lines at the start of text that
// all begin with a space. It tests eight bytes at a time, since lines are short.
func indentedLines(text []byte) int {
	if len(text) == 0 || text[0] != ' ' {
		return 0
	}
	i := 0
	for ; i+9 <= len(text); i += 8 {
		ends := bytesEqual(binary.LittleEndian.Uint64(text[i:]), '\n')
		spaces := bytesEqual(binary.LittleEndian.Uint64(text[i+1:]), ' ')
		if last := ends &^ spaces; last != 0 {
			return i + bits.TrailingZeros64(last)/8 + 1
		}
	}
	return bytes.LastIndexByte(text[:i], '\n') + 1
}

// ones has a 1 in each byte of a word.
const ones = 0x0101010101010101

// bytesEqual returns a word with the top bit set in each byte in which w has c.
func bytesEqual(w uint64, c byte) uint64 {
	const lows = 0x7f * ones
	w ^= uint64(c) * ones
	return ^((w&lows + lows) | w | lows)
}

// take adds a line to the piece that it belongs to, and returns that piece.
func (y *yamlSplitter) take(line []byte) *piece {
	started := len(y.item.text) > 0
	indent := indentOf(line)
	switch {
	case isMarker(line, "---") || isMarker(line, "..."):
		y.endDocument()
		y.doc.reset(y.line)
		line = line[len("---"):]
	case y.inItems && isMarker(line[indent:], "-") && (!started || indent == y.dash):
		y.endItem()
		y.dash = indent
		y.item.reset(y.line)
		y.item.add(line, y.limit)
		return &y.item
	case started && (indent > 0 || !isWordRune(rune(line[0])) && !isQuotedKey(line)):
		y.item.add(line, y.limit)
		return &y.item
	case isMarker(line, "apiVersion:"):
		// Output that was appended to a file with >> has no marker between documents.
		if y.endItem(); y.versioned {
			y.endDocument()
			y.doc.reset(y.line)
		}
		y.inItems, y.versioned = false, true
	case !isBlank(line):
		y.endItem()
		y.inItems = string(bytes.TrimRight(line, " \t\r\n")) == "items:"
	}
	y.doc.add(line, y.limit)
	return &y.doc
}

func (y *yamlSplitter) endItem() {
	if len(y.item.text) > 0 {
		y.item.list = y.doc.text
		y.emit(&y.item)
		y.item.reset(y.line)
	}
}

func (y *yamlSplitter) endDocument() {
	y.endItem()
	y.inItems, y.versioned = false, false
	if len(bytes.TrimSpace(y.doc.text)) > 0 {
		y.emit(&y.doc)
	}
}

func indentOf(line []byte) int {
	n := 0
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}

// isMarker reports whether line starts with a marker that stands alone.
func isMarker(line []byte, marker string) bool {
	n := len(marker)
	return len(line) >= n && string(line[:n]) == marker && (len(line) == n || isSpace(line[n]))
}

func isQuotedKey(line []byte) bool {
	return len(line) > 1 && (line[0] == '"' || line[0] == '\'') && isWordRune(rune(line[1]))
}

func isBlank(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) == 0 || line[0] == '#'
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
