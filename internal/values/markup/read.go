package markup

import (
	"regexp"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// Prose returns the author's own words, line for line, with quotations and code
// blocks left blank. Escapes are undone and a link becomes its URL, so that a
// command's arguments are usable. A mark that starts a line stays, since
// `/close` in backticks speaks of a command and does not give it.
func Prose(s bug.Syntax, body string) string {
	return join(read(s, body), func(l *line) string { return l.prose.String() })
}

// Text returns all that a reader sees, line for line and without markup.
func Text(s bug.Syntax, body string) string {
	return join(read(s, body), func(l *line) string { return l.text.String() })
}

// Paste is Text that still shows what its author set as code, since that is how people
// tell a program's words from their own. Its marks are the same for every syntax.
func Paste(s bug.Syntax, body string) string { return join(read(s, body), (*line).withCodeMarks) }

// The marks of Paste. A fence of backticks would take the word after it for a language.
const (
	spanMark      = "`"
	fenceMark     = "```"
	touchingFence = "{code}"
)

// A line is one line of a comment, in each of the forms that callers want.
type line struct {
	text, prose strings.Builder
	// links are those that markup made. Bare URLs are found later, in text.
	links []markedLink
	code  []codeMark
}

// A codeMark opens or closes code, before text[at].
type codeMark struct {
	mark string
	at   int
}

func (l *line) markCode(mark string) { l.code = append(l.code, codeMark{mark, l.text.Len()}) }

func (l *line) withCodeMarks() string {
	var marked strings.Builder
	text, done := l.text.String(), 0
	for _, c := range l.code {
		if c.mark == fenceMark && strings.TrimSpace(text) != "" {
			c.mark = touchingFence
		}
		marked.WriteString(text[done:c.at] + c.mark)
		done = c.at
	}
	return marked.String() + text[done:]
}

// A markedLink has its label at text[from:to].
type markedLink struct {
	url      string
	from, to int
}

// add appends text, which is the author's own unless it is borrowed.
func (l *line) add(text string, borrowed bool) {
	l.text.WriteString(text)
	if !borrowed {
		l.prose.WriteString(text)
	}
}

func (l *line) addLink(label, url string, borrowed bool) {
	l.links = append(l.links, markedLink{url, l.text.Len(), l.text.Len() + len(label)})
	l.text.WriteString(label)
	if !borrowed {
		l.prose.WriteString(url)
	}
}

// mark keeps an opening mark in the prose if it starts the line, and returns
// whether it did, so that the closing mark can follow suit.
func (l *line) mark(mark string, borrowed bool) bool {
	if borrowed || strings.TrimSpace(l.prose.String()) != "" {
		return false
	}
	l.prose.WriteString(mark)
	return true
}

func read(s bug.Syntax, body string) []line {
	body = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "").Replace(body)
	lines := make([]line, strings.Count(body, "\n")+1)
	switch s {
	case bug.Markdown:
		readMarkdown(body, lines)
	case bug.Wiki:
		readWiki(body, lines)
	default:
		readPlain(body, lines)
	}
	return lines
}

func join(lines []line, form func(*line) string) string {
	out := make([]string, len(lines))
	for i := range lines {
		out[i] = form(&lines[i])
	}
	return strings.Join(out, "\n")
}

var (
	quoteMarks = regexp.MustCompile(`^(?: {0,3}> ?)+`)
	// Plain text has no code blocks, but people fence their pastes all the same.
	plainFence = regexp.MustCompile("^ {0,3}(```|~~~)[`~]*\\w*\\s*$")
)

func readPlain(body string, lines []line) {
	var open string
	for i, source := range strings.Split(body, "\n") {
		quote := quoteMarks.FindString(source)
		fence := plainFence.FindStringSubmatch(source)
		switch {
		case fence != nil && open == "":
			open = fence[1]
			lines[i].markCode(fenceMark)
		case fence != nil && open == fence[1]:
			open = ""
			lines[i].markCode(fenceMark)
		default:
			lines[i].add(source[len(quote):], open != "" || quote != "")
		}
	}
}
