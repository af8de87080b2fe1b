package phrase

import (
	"iter"
	"slices"
	"strings"
)

// A Match is one occurrence of a phrase.
type Match struct {
	// Start and End are offsets in the string that was folded.
	Start, End int
	Captures   map[string]string
}

// How many folded bytes a placeholder may take.
const (
	maxWord = 320
	maxText = 1000
)

// Find returns the first occurrence of the first wording that occurs in t.
func (p *Phrase) Find(t *Text) (Match, bool) {
	for m := range p.All(t) {
		return m, true
	}
	return Match{}, false
}

// All returns the occurrences in t, one wording after another.
func (p *Phrase) All(t *Text) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for i := range p.wordings {
			if !p.wordings[i].each(t, yield) {
				return
			}
		}
	}
}

func (w *wording) each(t *Text, yield func(Match) bool) bool {
	for _, literal := range w.literals {
		if !strings.Contains(t.folded, literal) {
			return true
		}
	}
	s := search{wording: w, Text: t, spans: make([][2]int, len(w.slots)), steps: 100_000 + 64*len(t.folded)}
	for from := 0; s.steps > 0; {
		i := strings.Index(t.folded[from:], w.literals[0])
		if i < 0 {
			break
		}
		from += i
		end := from + len(w.literals[0])
		if w.identifier && slices.Contains(t.seams[from+1:end], space) || !s.lead(from) || !s.follow(1, end) {
			from++
			continue
		}
		if !yield(s.match()) {
			return false
		}
		from = s.spans[len(w.literals)][0]
	}
	return true
}

// A search fits one wording to one text.
type search struct {
	*wording
	*Text
	spans [][2]int // the folded bytes that each slot took
	steps int      // bounds backtracking on text that repeats a phrase's words
}

// lead fills the slot before the first literal, which begins at end.
func (s *search) lead(end int) bool {
	slot, start := s.slots[0], end
	if slot.shape == none || slot.shape == anyText {
		s.spans[0] = [2]int{end, end}
		return s.edge(end)
	}
	if end == 0 || s.seams[end] == stop || slot.apartRight && s.seams[end] == joined {
		return false
	}
	for start > 0 && end-start < maxWord && slot.takes(s.folded[start-1]) && (start == end || s.seams[start] == joined) {
		start--
	}
	s.spans[0] = [2]int{start, end}
	return start < end && s.edge(start)
}

// follow fills slot n, which begins at start, and all that comes after it. A
// slot takes as little as it can.
func (s *search) follow(n, start int) bool {
	slot := s.slots[n]
	if slot.shape != none && slot.shape != anyText && (s.seams[start] == stop || slot.apartLeft && s.seams[start] == joined) {
		return false
	}
	if n == len(s.literals) {
		return s.trail(start)
	}
	for end := start; s.steps > 0; end++ {
		s.steps--
		if end > start && s.seams[end] == stop {
			break
		}
		ends := (end > start || slot.shape == anyText) && (!slot.apartRight || s.seams[end] != joined)
		if ends && strings.HasPrefix(s.folded[end:], s.literals[n]) && s.follow(n+1, end+len(s.literals[n])) {
			s.spans[n] = [2]int{start, end}
			return true
		}
		if !s.grows(slot, start, end) {
			break
		}
	}
	return false
}

// grows reports whether a slot that holds start to end may take one more byte.
func (s *search) grows(slot slot, start, end int) bool {
	switch {
	case end == len(s.folded):
		return false
	case slot.shape == anyText:
		return end-start < maxText && s.seams[end] != stop
	}
	return end-start < maxWord && slot.takes(s.folded[end]) && (end == start || s.seams[end] != space)
}

// trail fills the slot after the last literal. With nothing to say where it
// ends, a word ends at the first seam, and text with its line.
func (s *search) trail(start int) bool {
	n := len(s.literals)
	slot, end := s.slots[n], start
	limit := mark
	if slot.shape == anyText {
		limit = wrap
	}
	for slot.shape != none && s.grows(slot, start, end) && (end == start || s.seams[end] < limit) {
		end++
	}
	for end > start && strings.IndexByte(".,:;!?", s.folded[end-1]) >= 0 {
		end--
	}
	s.spans[n] = [2]int{start, end}
	if slot.shape == none {
		return s.edge(end)
	}
	return end > start || slot.shape == anyText
}

func (s slot) takes(c byte) bool { return s.shape != number || digit(c) }

func (s *search) match() Match {
	var m Match
	m.Start, m.End = s.span(s.spans[0][0], s.spans[len(s.literals)][1])
	for i, slot := range s.slots {
		from, to := s.spans[i][0], s.spans[i][1]
		// No value is better than half of one.
		halved := i == 0 && s.cut(from) || i == len(s.literals) && slot.shape != anyText && s.cut(to)
		if slot.name == "" || from == to || halved {
			continue
		}
		if m.Captures == nil {
			m.Captures = map[string]string{}
		}
		if slot.shape == anyText {
			m.Captures[slot.name] = s.words(from, to)
		} else {
			m.Captures[slot.name] = s.word(from, to)
		}
	}
	return m
}
