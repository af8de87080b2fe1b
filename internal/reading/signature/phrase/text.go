package phrase

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Two characters tell what a plain line break cannot, which may be a wrap.
const (
	Break = '\v' // a line break that is part of the message
	Stop  = '\f' // the end of a passage, which no placeholder spans
)

// A seam is what folding dropped before a byte. The strongest one wins, so a
// line break with its indentation is a wrap, and not a space.
type seam uint8

const (
	joined seam = iota
	mark        // quotes, brackets, backslashes and markup
	space
	wrap // a line break, which may have fallen inside a word
	stop
)

// A Text is a string prepared for matching. It keeps what survives being pasted:
// letters, digits and a little punctuation.
type Text struct {
	raw    string
	folded string
	at     []int32 // the offset in raw of each folded byte
	seams  []seam  // what came before each folded byte, and after the last
}

// padding is the run of spaces that stands for a wrap: a terminal that is copied
// from a wider window fills each line out, and gives no line break.
const padding = 32

// kept has the folded form of the bytes that need no thought, which is most of any text.
var kept = func() (table [256]byte) {
	for r := range rune(utf8.RuneSelf) {
		if seamOf(r) == joined && r != '-' {
			table[r] = byte(unicode.ToLower(r))
		}
	}
	return table
}()

// Fold prepares s for matching.
func Fold(s string) *Text {
	t := &Text{raw: s, at: make([]int32, 0, len(s)), seams: make([]seam, 0, len(s)+1)}
	folded := make([]byte, 0, len(s))
	pending, blanks := stop, 0
	for i := 0; i < len(s); {
		if c := kept[s[i]]; c != 0 {
			folded, t.at, t.seams = append(folded, c), append(t.at, int32(i)), append(t.seams, pending)
			pending, blanks, i = joined, 0, i+1
			continue
		}
		r, size := decode(s[i:])
		if blanks++; r != ' ' {
			blanks = 0
		}
		switch dropped := seamOf(r); {
		case blanks == padding:
			pending = max(pending, wrap)
		case dropped != joined:
			pending = max(pending, dropped)
		case r == '-' && pending == joined && folded[len(folded)-1] == '-':
			// Editors turn "--" into one dash.
		default:
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
			for len(t.at) < len(folded) {
				t.at, t.seams, pending = append(t.at, int32(i)), append(t.seams, pending), joined
			}
		}
		i += size
	}
	t.folded, t.seams = string(folded), append(t.seams, stop)
	return t
}

// Folded returns what is kept of the text, in lower case.
func (t *Text) Folded() string { return t.folded }

// decode returns the first character of s, undoing escapes and typography.
func decode(s string) (rune, int) {
	switch c := s[0]; {
	case c == '\\':
		return unescape(s)
	case c == '&':
		if end := strings.IndexByte(s[:min(len(s), 8)], ';'); end > 0 {
			if plain := []rune(html.UnescapeString(s[:end+1])); len(plain) == 1 {
				return plain[0], end + 1
			}
		}
	case c >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(s)
		if unicode.Is(unicode.Pd, r) {
			return '-', size
		}
		return r, size
	}
	return rune(s[0]), 1
}

func unescape(s string) (rune, int) {
	if len(s) > 1 && strings.IndexByte("nrt", s[1]) >= 0 {
		return Break, 2
	}
	if len(s) > 3 && s[1:3] == "\nn" && unicode.IsUpper(rune(s[3])) {
		return Break, 3 // wrapped in the middle of the escape
	}
	if len(s) >= 6 && s[1] == 'u' {
		if n, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return rune(n), 6
		}
	}
	return '\\', 1
}

func seamOf(r rune) seam {
	switch {
	case 'a' <= r && r <= 'z', unicode.IsLetter(r), unicode.IsDigit(r):
		return joined
	case r == Stop:
		return stop
	case r == '\n', r == '\r', r == Break:
		return wrap
	case unicode.IsSpace(r):
		return space
	case strings.ContainsRune(".,:;/-=_@%+!?$", r):
		return joined
	}
	return mark
}

// edge reports whether a word may begin or end before folded byte i.
func (t *Text) edge(i int) bool {
	return t.seams[i] != joined || !alphanumeric(t.folded[i-1]) || !alphanumeric(t.folded[i])
}

// cut reports whether a bare line break, which may have split a word, comes
// before folded byte i.
func (t *Text) cut(i int) bool {
	return t.seams[i] == wrap && t.raw[t.at[i-1]+1:t.at[i]] == "\n"
}

func alphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || digit(c) || c >= utf8.RuneSelf
}

func digit(c byte) bool { return '0' <= c && c <= '9' }

// span returns the offsets in the raw text of folded bytes from and to.
func (t *Text) span(from, to int) (start, end int) {
	last := int(t.at[to-1])
	_, size := decode(t.raw[last:])
	return int(t.at[from]), last + size
}

// word returns folded bytes in their original case, without the wraps that
// fell among them.
func (t *Text) word(from, to int) string {
	var b strings.Builder
	for i := from; i < to; i++ {
		if i == from || t.at[i] != t.at[i-1] {
			r, _ := decode(t.raw[t.at[i]:])
			b.WriteRune(r)
		}
	}
	return b.String()
}

// words returns the raw text of folded bytes, on one line.
func (t *Text) words(from, to int) string {
	if from == to {
		return ""
	}
	start, end := t.span(from, to)
	return strings.Join(strings.Fields(t.raw[start:end]), " ")
}
