package markup

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	wikiPrefix  = regexp.MustCompile(`^\s*(?:(bq\.)|h[1-6]\.)\s+`)
	wikiEscaped = regexp.MustCompile(`\\([-{}\[\]|*_+^~!#?()])`)
	wikiToken   = regexp.MustCompile(strings.Join([]string{
		`\\\\(?:\s|$)`, wikiEscaped.String(), `&#?\w+;`,
		// A parameter is a word or a setting, unlike a Go error's {code:0xe, desc:"…"}.
		`(?i:\{(?:noformat|code|quote|color|panel)(?:: ?[\w#+-]* ?(?:[=|][^{}]*)?)?\})`,
		`\{[*_+^~-]?\}`, `\{\{`, `\}\}`, `[*_]`,
		`\[(?:[^\[\]\\]|\\[^\[])+\]`,
		`(?:` + urlPattern + `)`,
	}, "|"))
	wikiBlockEnd = map[string]*regexp.Regexp{
		"code":     regexp.MustCompile(`(?i)\{code\}`),
		"noformat": regexp.MustCompile(`(?i)\{noformat\}`),
	}
)

// A wikiReader holds the state that outlasts a line. Jira's grammar is not
// published, and unfenced logs are full of its marks, so the reader leaves
// alone whatever is not clearly markup.
type wikiReader struct {
	// blockEnd is set inside a code block.
	blockEnd *regexp.Regexp
	inQuote  bool

	line       *line
	quotedLine bool
	// open holds the line's unclosed marks, and whether the prose kept each.
	open map[string]bool
}

func readWiki(body string, lines []line) {
	var r wikiReader
	for i, source := range strings.Split(body, "\n") {
		r.line, r.quotedLine, r.open = &lines[i], false, map[string]bool{}
		if r.blockEnd == nil {
			source = r.prefix(source)
		}
		for at := 0; at < len(source); {
			if r.blockEnd != nil {
				at += r.code(source[at:])
			} else {
				at = r.inline(source, at)
			}
		}
	}
}

func (r *wikiReader) borrowed() bool { return r.inQuote || r.quotedLine }

func (r *wikiReader) add(text string) { r.line.add(text, r.borrowed()) }

// prefix returns source without the marks of a quotation or a heading.
func (r *wikiReader) prefix(source string) string {
	if quote := quoteMarks.FindString(source); quote != "" {
		r.quotedLine, source = true, source[len(quote):]
	}
	m := wikiPrefix.FindStringSubmatch(source)
	if m == nil {
		return source
	}
	r.quotedLine = r.quotedLine || m[1] != ""
	r.line.mark(m[0], r.borrowed())
	return source[len(m[0]):]
}

// code reads to the end of the block or the line, and returns the bytes read.
func (r *wikiReader) code(rest string) int {
	end := r.blockEnd.FindStringIndex(rest)
	if end == nil {
		r.line.add(rest, true)
		return len(rest)
	}
	r.line.add(rest[:end[0]], true)
	r.line.markCode(fenceMark)
	r.blockEnd = nil
	return end[1]
}

// inline reads through the next token, and returns the position after it.
func (r *wikiReader) inline(source string, at int) int {
	m := wikiToken.FindStringIndex(source[at:])
	if m == nil {
		r.add(source[at:])
		return len(source)
	}
	from, to := at+m[0], at+m[1]
	r.add(source[at:from])
	switch token := source[from:to]; {
	case token == "{{", token == "}}":
		r.pair("{{", token, token == "{{" && strings.Contains(source[to:], "}}"), token == "}}")
		if token == "{{" && strings.HasPrefix(source[to:], "{}") {
			return to + len("{}")
		}
	case token == "*", token == "_":
		r.pair(token, token, opensEmphasis(source, from), closesEmphasis(source, from))
	case token[0] == '[':
		if !r.link(token[1 : len(token)-1]) {
			r.add("[")
			return from + 1
		}
	case token[0] == '{':
		r.macro(token)
	case strings.HasPrefix(token, `\\`):
		r.add(" ")
	default:
		r.add(wikiUnescape(token))
	}
	return to
}

// pair handles a mark that may open or close the span named by kind.
func (r *wikiReader) pair(kind, mark string, opens, closes bool) {
	kept, isOpen := r.open[kind]
	switch {
	case isOpen && closes:
		delete(r.open, kind)
		if kept {
			r.line.prose.WriteString(mark)
		}
	case !isOpen && opens:
		r.open[kind] = r.line.mark(mark, r.borrowed())
	default:
		r.add(mark)
		return
	}
	if kind == "{{" {
		r.line.markCode(spanMark)
	}
}

func opensEmphasis(source string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(source[:at])
	after, _ := utf8.DecodeRuneInString(source[at+1:])
	next := strings.IndexByte(source[at+1:], source[at])
	return !isAlphanumeric(before) && (isAlphanumeric(after) || after == '{' || after == '[') &&
		next > 0 && closesEmphasis(source, at+1+next)
}

func closesEmphasis(source string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(source[:at])
	after, _ := utf8.DecodeRuneInString(source[at+1:])
	return !unicode.IsSpace(before) && !isAlphanumeric(after)
}

func (r *wikiReader) macro(token string) {
	name, _, _ := strings.Cut(strings.ToLower(strings.Trim(token, "{}")), ":")
	switch {
	case name == "quote":
		r.inQuote = !r.inQuote
	case name == "" && !hasKey(r.open, "{{"):
		r.add(token) // Only in fixed-width text is it the editor's padding.
	default:
		if r.blockEnd = wikiBlockEnd[name]; r.blockEnd != nil {
			r.line.markCode(fenceMark)
		}
	}
}

func hasKey(m map[string]bool, key string) bool {
	_, ok := m[key]
	return ok
}

// link reads [url], [label|url], [label|url|smart-link] or [^attachment], and
// reports whether the brackets held one of those.
func (r *wikiReader) link(inside string) bool {
	if name, ok := strings.CutPrefix(inside, "^"); ok {
		r.add(name)
		return true
	}
	parts := strings.Split(inside, "|")
	url := wikiUnescape(strings.TrimSpace(parts[min(1, len(parts)-1)]))
	if !wholeURL.MatchString(url) {
		return false
	}
	r.line.addLink(wikiUnescape(strings.TrimSpace(parts[0])), url, r.borrowed())
	return true
}

func wikiUnescape(text string) string {
	// Only whole entities: a query's "&copy=1" is not one.
	return entity.ReplaceAllStringFunc(wikiEscaped.ReplaceAllString(text, "$1"), unescapeEntity)
}
