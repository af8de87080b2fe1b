package redact

import "strings"

// quote is a quotation mark, however many times it has been escaped.
const quote = "(?:\\\\*[\"'“”‘’«»`]|&quot;|&#34;|%22|\\\\+u0022)"

// window bounds how much is read to judge a value. Without it, a line of harmless
// pairs would be read to its end once for each of them.
const window = 256

var (
	openingQuote = lazy(`^[b\[]?(` + quote + `)`)
	// wordEnd is a space, a closing quote, an escaped line end, or the next pair of a list.
	wordEnd = lazy(`[\s\x{a0}]|(?:\\+[nrt]|` + quote + `(?:\W|$))|,` + quote + `|[,;&][A-Za-z_]{3,20}[=:]`)
	// emptyValue is what follows a name that was given no value, or one part of a reason such as A::B.
	emptyValue = lazy(`^[,;&](?:[A-Za-z_]+[=:{]|\s|$)|^:[A-Z]`)

	closingQuotes = map[string]string{"“": "”", "‘": "’", "«": "»"}
)

// A value is a quoted string, perhaps cut off, or else a word.
type value struct {
	span
	// text is the start of the value, and rest that of what follows.
	text, rest string
	quoted     bool
}

// findValue returns the value that starts at an offset, unless it is harmless.
func findValue(text string, at int, harmless func(value) bool) (span, bool) {
	v := readValue(text[:min(len(text), at+window)], at)
	if isPlaceholder(v.text) || harmless(v) {
		return span{}, false
	}
	return readValue(text, at).span, true
}

func readValue(text string, at int) value {
	v := value{span: span{at, len(text)}}
	if opening := openingQuote().FindStringSubmatch(text[at:]); opening != nil {
		v.start, v.quoted = at+len(opening[0]), true
		v.end = v.start + quotedLength(text[v.start:], opening[1])
	} else if emptyValue().MatchString(text[at:]) {
		v.end = at
	} else if end := wordEnd().FindStringIndex(text[at:]); end != nil {
		v.end = at + end[0]
	}
	v.text, v.rest = text[v.start:v.end], text[v.end:]
	return v
}

// quotedLength returns how much of text comes before its closing quote, or its line's end.
func quotedLength(text, opening string) int {
	closing := opening
	if other, ok := closingQuotes[opening]; ok {
		closing = other
	}
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\n' || strings.HasPrefix(text[i:], closing):
			return i
		case text[i] == '\\' && i+1 < len(text) && text[i+1] != '\n':
			i++
		}
	}
	return len(text)
}
