package gather

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

// An oracle reads in place of a reader's short cuts.
type oracle struct {
	read   func(*objectFile, *bufio.Reader) error
	search func(s *logScanner, line *Line, buf []byte, start, end int, active []bool, found lineFunc)
}

// Plainly turns off every short cut: each file is parsed whole, and each log line is
// tested on its own. That is the reference that tests hold the short cuts to, and its
// memory is not bounded. Only tests call it, so no program links what follows.
func Plainly(r *Reader) { r.oracle = &oracle{readPlainly, searchPlainly} }

func readPlainly(f *objectFile, r *bufio.Reader) error {
	whole := piece{json: holdsJSON(r)}
	var err error
	if whole.text, err = io.ReadAll(r); err == nil {
		docs, err := whole.parse()
		f.parsed(&whole, screening{}, docs, err)
	}
	return err
}

func searchPlainly(s *logScanner, line *Line, buf []byte, start, end int, active []bool, found lineFunc) {
	var wanted []int
	literals := map[int][]string{}
	for q, all := range s.list.byQuery {
		wanted = append(wanted, q)
		for _, l := range all {
			literals[q] = append(literals[q], literal.Lower(l))
		}
	}
	for text := range bytes.Lines(buf[start:end]) {
		holds := holder(s.list, buf, start, start+len(text))
		queries := slices.DeleteFunc(slices.Clone(wanted), func(q int) bool {
			return !active[q] || !slices.ContainsFunc(literals[q], func(l string) bool { return l != "" && holds(l) })
		})
		if len(queries) > 0 {
			found(line.at(buf, start, start+len(text)), queries)
		}
		start += len(text)
		line.Number++
	}
}

// holder returns the test for a list's string in the line buf[start:end].
func holder(list *searchList, buf []byte, start, end int) func(string) bool {
	if !list.squeezed {
		lower := literal.Lower(string(buf[start:end]))
		return func(s string) bool { return strings.Contains(lower, s) }
	}
	from, to := withNeighbours(buf, start, end)
	squeezed := func(from, to int) string { return literal.Lower(string(squeeze(nil, buf[from:to]))) }
	before, line, after := squeezed(from, start), squeezed(start, end), squeezed(end, to)
	return func(s string) bool {
		// Only this much of the neighbours leaves the needle's middle in the line.
		head, tail := min(len(s)/2, len(before)), min((len(s)-1)/2, len(after))
		return strings.Contains(before[len(before)-head:]+line+after[:tail], s)
	}
}
