package gather

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

// A prefilter tells, without parsing an object, which queries' phrases it may hold.
//
// YAML folds a long string across lines, and both YAML and JSON escape quotes, so
// a phrase is seldom in a file as it is. All of that only adds or changes spaces
// and punctuation. So both the phrase and the object are squeezed down to their
// letters and digits, and compared in that form.
type prefilter struct {
	squeezed []byte
	matches  []literal.Match
}

// needle returns what to look for in a squeezed object, or "" if nothing will do.
func needle(phrase string) string {
	parts := strings.FieldsFunc(phrase, isOftenEscaped)
	for i, part := range parts {
		parts[i] = string(squeeze(nil, []byte(part)))
	}
	return slices.MaxFunc(append(parts, ""), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

// isOftenEscaped picks out what may be written with letters, as \n or \u003c are.
func isOftenEscaped(r rune) bool { return r < ' ' || r > '~' || r == '<' || r == '>' || r == '&' }

// keep returns those of the queries, which are all for its kind, that may want an object.
func (f *prefilter) keep(x *index, p *piece, queries []int) []int {
	var kept []int
	for _, q := range queries {
		if x.unfiltered[q] {
			kept = append(kept, q)
		}
	}
	if len(kept) == len(queries) || hidesText(p.text) {
		return slices.Clone(queries)
	}
	f.squeezed = squeeze(squeeze(f.squeezed[:0], p.text[:p.managed.start]), p.text[p.managed.end:])
	needles := x.needles[x.Objects[queries[0]].Kind]()
	f.matches = needles.Append(f.matches[:0], f.squeezed)
	slices.SortFunc(f.matches, func(a, b literal.Match) int { return a.Index - b.Index })
	for _, m := range slices.CompactFunc(f.matches, func(a, b literal.Match) bool { return a.Index == b.Index }) {
		for _, q := range needles.wantedBy[m.Index] {
			if _, ok := slices.BinarySearch(queries, q); ok {
				kept = append(kept, q)
			}
		}
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

// wordBytes is 1 for a letter or a digit.
var wordBytes = func() (table [256]uint8) {
	for c := range table {
		if isWordRune(rune(c)) {
			table[c] = 1
		}
	}
	return table
}()

// squeeze appends text's letters and digits. It has no branch to mispredict.
func squeeze(dst, text []byte) []byte {
	n := len(dst)
	dst = slices.Grow(dst, len(text))[:n+len(text)]
	for ; len(text) >= 8; text = text[8:] { // eight bytes to one check of bounds
		to := (*[8]byte)(dst[n:])
		put := func(at uint, c byte) uint {
			to[at%8] = c
			return at + uint(wordBytes[c])
		}
		half := put(put(put(put(0, text[0]), text[1]), text[2]), text[3])
		n += int(put(put(put(put(half, text[4]), text[5]), text[6]), text[7]))
	}
	for _, c := range text {
		dst[n] = c
		n += int(wordBytes[c])
	}
	return dst[:n]
}

const escape = '\x1b'

var escapeDigits = [256]int{'x': 2, 'u': 4, 'U': 8}

// hidesText reports whether text has an escape by number for a character that
// needs none, such as \x61 for a, or one that starts a colour code.
func hidesText(text []byte) bool {
	for {
		i := bytes.IndexByte(text, '\\')
		if i < 0 || i+1 == len(text) {
			return false
		}
		if bytes.HasPrefix(text[i:], []byte(`\e[`)) {
			return true
		}
		digits := escapeDigits[text[i+1]]
		if text = text[i+2:]; digits > 0 && len(text) >= digits {
			if r, err := strconv.ParseInt(string(text[:digits]), 16, 32); err == nil && (r == escape || !isOftenEscaped(rune(r))) {
				return true
			}
		}
	}
}
