package signature

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A hit is one match of a check.
type hit struct {
	// object is what is counted, and part tells the hits in one object apart. An
	// object's copies in other files have the same of both.
	object string
	part   int
	// about is the object in trouble, if there is one: for an event or a log, the one that it tells of.
	about    cluster.Ref
	at       time.Time
	repeats  int // of an event
	captures map[string]string
	evidence finding.Evidence
	// passage is the whole of a pasted message, whose evidence may be one line of several.
	passage string
}

// compareHits is a total order, newest first, so that a sample does not depend on
// the order in which hits came. Of two copies, the one in its own file is first.
func compareHits(a, b *hit) int {
	return cmp.Or(
		b.at.Compare(a.at), cmp.Compare(a.object, b.object), cmp.Compare(a.part, b.part),
		cmp.Compare(b.evidence.File, a.evidence.File), cmp.Compare(a.evidence.Line, b.evidence.Line),
	)
}

// A sample keeps the newest hits. To know whether n things happened shortly
// before a time that is learnt only later, the newest n are enough.
type sample struct{ hits []*hit }

// admits reports whether a hit at this time could be among the newest size.
func (s *sample) admits(at time.Time, size int) bool {
	return len(s.hits) < size || !at.Before(s.hits[size-1].at)
}

// mayKeep is admits for a hit whose object is known too.
func (s *sample) mayKeep(h *hit, size int) bool {
	return len(s.hits) < size || cmp.Or(s.hits[size-1].at.Compare(h.at), cmp.Compare(h.object, s.hits[size-1].object)) <= 0
}

func (s *sample) add(h *hit, size int) {
	i, _ := slices.BinarySearchFunc(s.hits, h, compareHits)
	copies := func(j int) bool {
		return j >= 0 && j < len(s.hits) && s.hits[j].object == h.object && s.hits[j].part == h.part && s.hits[j].at.Equal(h.at)
	}
	switch {
	case copies(i - 1):
	case copies(i):
		s.hits[i] = h
	case i < size:
		s.hits = slices.Insert(s.hits[:min(len(s.hits), size-1)], i, h)
	}
}

const (
	maxExcerpt = 500
	maxEnding  = 200
	maxCapture = 260
)

// excerpt returns a copy of about size bytes of text, from shortly before an
// offset. It keeps whole words only: half a secret would escape redaction.
func excerpt(text string, offset, size int) string {
	if len(text) <= size {
		return strings.Clone(text)
	}
	start := max(0, min(offset-size/5, len(text)-size))
	kept, tail := text[:start+size], ""
	if len(kept) < len(text) {
		kept, tail = strings.TrimRightFunc(kept, notSpace), "…"
	}
	if start == 0 || len(kept) <= size {
		return strings.Clone(kept) + tail
	}
	// What marks a value as secret comes before it, and may be about to be cut off.
	kept = redact.String(kept[max(0, start-4*maxExcerpt):])
	return "…" + strings.TrimLeftFunc(kept[max(0, len(kept)-size):], notSpace) + tail
}

// quotation is an excerpt with the end of the text too, where an error gives its cause.
func quotation(text string, offset int) string {
	if rest := len(text) - max(0, offset-maxExcerpt/5); rest <= maxExcerpt+maxEnding {
		return excerpt(text, len(text), max(rest, maxExcerpt))
	}
	return strings.TrimSuffix(excerpt(text, offset, maxExcerpt), "…") + excerpt(text, len(text), maxEnding)
}

func notSpace(r rune) bool { return !unicode.IsSpace(r) }

// trimmed bounds evidence, keeping the part of its text that holds a literal.
func trimmed(e finding.Evidence, literal *string) finding.Evidence {
	offset := 0
	if literal != nil && len(e.Text) > maxExcerpt {
		offset = strings.Index(strings.ToLower(e.Text), *literal)
	}
	e.Text = quotation(e.Text, offset)
	for _, lines := range [][]string{e.Before, e.After} {
		for i, line := range lines {
			lines[i] = excerpt(line, 0, maxExcerpt)
		}
	}
	return e
}
