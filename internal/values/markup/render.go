package markup

import (
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// A dialect is how one syntax spells each part of a Doc.
type dialect struct {
	// line spells inlines so that they are safe at the start of a line.
	line   func([]Inline) string
	code   func(text string) string
	bullet string
}

var dialects = map[bug.Syntax]dialect{
	bug.Plain:    {plainLine, plainCode, "- "},
	bug.Markdown: {markdownLine, markdownCode, "- "},
	bug.Wiki:     {wikiLine, wikiCode, "* "},
}

// Render spells the document in at most limit characters, or in full if limit is
// zero. A document that is too long ends early, with an ellipsis and with its
// markup whole.
func (d Doc) Render(s bug.Syntax, limit int) string {
	spell := dialects[s].doc
	if whole := spell(d); limit <= 0 || length(whole) <= limit {
		return whole
	}
	// No text is spelled in fewer characters than it has, so limit bounds the search.
	over := sort.Search(limit+1, func(n int) bool { return length(spell(d.prefix(n))) > limit })
	if over == 0 {
		return ""
	}
	return spell(d.prefix(over - 1))
}

// length counts as Jira does, which is never less than the others do.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func (d dialect) doc(doc Doc) string {
	var out strings.Builder
	var previous blockKind
	for _, b := range doc {
		text := d.block(b)
		switch {
		case text == "":
			continue
		case out.Len() == 0:
		case previous == paragraph && b.kind != paragraph:
			out.WriteString("\n") // It belongs to the sentence that introduces it.
		default:
			out.WriteString("\n\n")
		}
		out.WriteString(text)
		previous = b.kind
	}
	return out.String()
}

func (d dialect) block(b Block) string {
	var lines []string
	for _, inlines := range b.lines {
		if b.kind == code {
			lines = append(lines, disarm(visible(inlines)))
			continue
		}
		switch line := d.line(joined(inlines)); {
		case line == "":
		case b.kind == list:
			lines = append(lines, d.bullet+line)
		default:
			lines = append(lines, disarm(line))
		}
	}
	text := strings.Join(lines, "\n")
	switch {
	case strings.TrimSpace(text) == "":
		return ""
	case b.kind == code:
		return d.code(text)
	}
	return text
}

func visible(inlines []Inline) string {
	var b strings.Builder
	for _, in := range inlines {
		b.WriteString(in.text)
	}
	return b.String()
}

// prefix returns the document's first n characters of text, and an ellipsis if
// there were more. A link or a mention is kept whole or not at all.
func (d Doc) prefix(n int) Doc {
	for i, b := range d {
		for j, line := range b.lines {
			for k, in := range line {
				text := []rune(in.text)
				if len(text) < n {
					n -= len(text)
					continue
				}
				last := Words("…")
				if in.target == "" {
					last = Inline{kind: in.kind, text: string(text[:n]) + "…"}
				}
				return append(d[:i:i], Block{b.kind, append(b.lines[:j:j], append(line[:k:k], last))})
			}
		}
	}
	return d
}

func plainLine(inlines []Inline) string {
	var b strings.Builder
	for _, in := range inlines {
		b.WriteString(in.text)
		if in.kind == anchor && in.text != in.target {
			b.WriteString(" <" + in.target + ">")
		}
	}
	line := strings.TrimSpace(b.String())
	if strings.HasPrefix(line, ">") || plainFence.MatchString(line) {
		return `\` + line
	}
	return line
}

func plainCode(text string) string {
	const indent = "    "
	return indent + strings.ReplaceAll(text, "\n", "\n"+indent)
}
