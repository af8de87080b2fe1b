package gather

import (
	"bytes"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
)

// How much is kept of a log's end. A journal is judged by its last minutes, and a
// container by its last words.
const (
	journalEnding = 128 << 10
	otherEnding   = 2 << 10
)

// An Ending is the last lines of a log.
type Ending struct {
	Text string
	// Before is the number of lines that come before them.
	Before int
}

// An endingReader is the LogReader that keeps an Ending.
type endingReader struct {
	room, before int
	last         []byte
}

func newEndingReader(at layout.Place) *endingReader {
	if at.Role == layout.Loose || strings.Contains(at.File, "journal") || strings.Contains(at.File, "serial/") {
		return &endingReader{room: journalEnding}
	}
	return &endingReader{room: otherEnding}
}

func (r *endingReader) Lines(text []byte) {
	if len(text) > r.room {
		r.before, r.last = r.before+bytes.Count(r.last, newline), r.last[:0]
		text = r.cut(text)
	}
	r.last = r.cut(append(r.last, text...))
}

// cut returns the last whole lines that there is room for, and counts the others.
func (r *endingReader) cut(text []byte) []byte {
	if len(text) <= r.room {
		return text
	}
	_, kept, _ := bytes.Cut(text[len(text)-r.room-1:], newline)
	r.before += bytes.Count(text[:len(text)-len(kept)], newline)
	return kept
}

func (r *endingReader) End() {}

func (r *endingReader) ending() Ending { return Ending{Text: string(r.last), Before: r.before} }
