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
		if active[q] {
			wanted = append(wanted, q)
			for _, l := range all {
				literals[q] = append(literals[q], literal.Lower(l))
			}
		}
	}
	for text := range bytes.Lines(buf[start:end]) {
		lower := literal.Lower(string(text))
		queries := slices.DeleteFunc(slices.Clone(wanted), func(q int) bool {
			return !slices.ContainsFunc(literals[q], func(l string) bool { return l != "" && strings.Contains(lower, l) })
		})
		if len(queries) > 0 {
			found(line.at(buf, start, start+len(text)), queries)
		}
		start += len(text)
		line.Number++
	}
}
