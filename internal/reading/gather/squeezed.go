package gather

import (
	"bytes"
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

// Tables and wraps change the spaces in a saved log. So excerpts are found as objects
// are: by their needles, in text that is squeezed down to its letters and digits.

func newExcerptList(queries []ExcerptQuery) *searchList {
	needles := make([][]string, len(queries))
	for i, q := range queries {
		for _, l := range q.Literals {
			needles[i] = append(needles[i], needle(l))
		}
	}
	list := newSearchList(needles)
	list.squeezed = true
	return &list
}

// A squeezer keeps its buffers from one block to the next.
type squeezer struct {
	text []byte
	// starts has the offset of each line in the block, and ends where it ends in text.
	starts, ends []int
}

// search appends the needles in the whole lines of buf[start:end]. A needle belongs to the
// line that holds its middle, and is given the offset of that line from start.
func (s *squeezer) search(found []literal.Match, list *searchList, buf []byte, start, end int) []literal.Match {
	from, to := withNeighbours(buf, start, end)
	s.text, s.starts, s.ends = s.text[:0], s.starts[:0], s.ends[:0]
	offset := from - start
	for line := range bytes.Lines(buf[from:to]) {
		s.text = squeeze(s.text, line)
		s.starts, s.ends = append(s.starts, offset), append(s.ends, len(s.text))
		offset += len(line)
	}
	found = list.Append(found, s.text)
	for i, m := range found {
		line, _ := slices.BinarySearch(s.ends, m.Start+len(list.strings[m.Index])/2+1)
		found[i].Start = s.starts[line]
	}
	found = slices.DeleteFunc(found, func(m literal.Match) bool { return m.Start < 0 || m.Start >= end-start })
	slices.SortFunc(found, func(a, b literal.Match) int { return a.Start - b.Start })
	return found
}

// withNeighbours widens some whole lines by one on either side, into which a needle may have been wrapped.
func withNeighbours(buf []byte, start, end int) (from, to int) {
	next, _, _ := bytes.Cut(buf[end:], newline)
	return bytes.LastIndexByte(buf[:max(start-1, 0)], '\n') + 1, end + len(next)
}
