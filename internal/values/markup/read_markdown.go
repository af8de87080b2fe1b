package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownParser knows no link definitions, which would swallow a log line such
// as "[error]: timeout". It knows bare URLs, whose underscores are not emphasis.
var markdownParser = parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(append(parser.DefaultInlineParsers(), util.Prioritized(
		extension.NewLinkifyParser(extension.WithLinkifyURLRegexp(regexp.MustCompile("^"+urlPattern))), 999))...),
)

var (
	// Only tags that people write count: <none> and <nil> are part of a paste.
	htmlMarkup      = regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|</?(?:a|b|blockquote|br|code|details|div|em|i|img|p|pre|strong|summary)(?:\s[^<>]*)?/?>`)
	htmlHref        = regexp.MustCompile(`(?i)^<a\s[^>]*href="([^"]+)"`)
	markdownEscaped = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)
)

// A markdownReader puts each piece of the syntax tree back on its source line.
type markdownReader struct {
	source []byte
	lines  []line
	// starts holds each line's offset, and at is the line being written.
	starts   []int
	at       int
	borrowed bool
}

// The parser's time is quadratic in unclosed links and emphasis, and in depth of
// nesting. No person writes this much of any, so such a comment is read as plain text.
const mostMarks = 1000

var deepNesting = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|[*+-][ \t]|\d+[.)][ \t])){100}`)

func readMarkdown(body string, lines []line) {
	if strings.Count(body, "](")+strings.Count(body, "*") > mostMarks || deepNesting.MatchString(body) {
		readPlain(body, lines)
		return
	}
	r := markdownReader{source: []byte(body), lines: lines, starts: []int{0}}
	for i, c := range r.source {
		if c == '\n' {
			r.starts = append(r.starts, i+1)
		}
	}
	r.block(markdownParser.Parse(text.NewReader(r.source)), false)
}

func (r *markdownReader) line() *line { return &r.lines[r.at] }

func (r *markdownReader) seek(offset int) {
	next, _ := slices.BinarySearch(r.starts, offset+1)
	r.at = next - 1
}

func (r *markdownReader) block(n ast.Node, quoted bool) {
	switch n := n.(type) {
	case *ast.FencedCodeBlock:
		r.fenced(n)
	case *ast.CodeBlock:
		r.margins(n, true)
		r.verbatim(segments(n.Lines())...)
	case *ast.HTMLBlock:
		all := segments(n.Lines())
		if n.HasClosure() {
			all = append(all, n.ClosureLine)
		}
		r.borrowed = true
		r.html(all)
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		r.margins(n, quoted)
		r.borrowed = quoted
		r.inlines(n)
	default:
		for child := n.FirstChild(); child != nil; child = child.NextSibling() {
			r.block(child, quoted || n.Kind() == ast.KindBlockquote)
		}
	}
}

func (r *markdownReader) fenced(n *ast.FencedCodeBlock) {
	content := segments(n.Lines())
	switch {
	case n.Info != nil && strings.Contains(string(n.Info.Value(r.source)), " "):
		content = slices.Insert(content, 0, n.Info.Segment) // A paste that began on the fence's line.
		r.seek(n.Info.Segment.Start)
	case len(content) > 0:
		r.seek(content[0].Start)
		r.at--
	default:
		return
	}
	r.line().markCode(fenceMark)
	r.verbatim(content...)
	if r.at+1 < len(r.lines) {
		r.lines[r.at+1].markCode(fenceMark)
	}
}

func segments(s *text.Segments) []text.Segment { return slices.Clone(s.Sliced(0, s.Len())) }

// margins keeps the indentation and bullets before a block's lines, which carry
// the structure of unfenced YAML, and leaves the reader on the first line.
func (r *markdownReader) margins(n ast.Node, borrowed bool) {
	for _, s := range slices.Backward(segments(n.Lines())) {
		r.seek(s.Start)
		margin := quoteMarks.ReplaceAllString(string(r.source[r.starts[r.at]:s.Start]), "")
		if strings.Contains(margin, "#") {
			r.line().mark(margin, borrowed)
		} else {
			r.line().add(margin, borrowed)
		}
	}
}

func (r *markdownReader) verbatim(lines ...text.Segment) {
	for _, s := range lines {
		r.seek(s.Start)
		r.line().add(strings.TrimSuffix(string(s.Value(r.source)), "\n"), true)
	}
}

// add appends text that may span lines.
func (r *markdownReader) add(text string) {
	for i, part := range strings.Split(text, "\n") {
		if i > 0 {
			r.newline()
		}
		r.line().add(part, r.borrowed || i > 0)
	}
}

func (r *markdownReader) newline() { r.at = min(r.at+1, len(r.lines)-1) }

func (r *markdownReader) html(lines []text.Segment) {
	var source strings.Builder
	for _, s := range slices.Backward(lines) {
		r.seek(s.Start)
	}
	for _, s := range lines {
		source.Write(s.Value(r.source))
	}
	r.add(markdownEntities(htmlMarkup.ReplaceAllStringFunc(source.String(), func(tag string) string {
		breaks := strings.Repeat("\n", strings.Count(tag, "\n"))
		if href := htmlHref.FindStringSubmatch(tag); href != nil && breaks == "" {
			return href[1] + " "
		}
		return breaks
	})))
}

func (r *markdownReader) inlines(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			r.text(n)
		case *ast.CodeSpan:
			r.marked("`", func() { r.codeSpan(n) })
		case *ast.Emphasis:
			r.marked(strings.Repeat("*", n.Level), func() { r.inlines(n) })
		case *ast.Link:
			r.line().addLink(r.label(n), markdownUnescape(string(n.Destination)), r.borrowed)
		case *ast.AutoLink:
			r.add(markdownUnescape(string(n.Label(r.source))))
		case *ast.RawHTML:
			r.html(segments(n.Segments))
		}
	}
}

func (r *markdownReader) text(n *ast.Text) {
	r.seek(n.Segment.Start)
	source := string(n.Value(r.source))
	if strings.HasPrefix(source, `\/`) {
		r.line().mark(`\`, r.borrowed)
	}
	r.add(markdownUnescape(source))
	if n.SoftLineBreak() || n.HardLineBreak() {
		r.newline()
	}
}

func (r *markdownReader) marked(mark string, content func()) {
	first := r.at
	kept := r.line().mark(mark, r.borrowed)
	content()
	if kept {
		r.lines[first].prose.WriteString(mark)
	}
}

// codeSpan treats any lines after the first as a code block.
func (r *markdownReader) codeSpan(span *ast.CodeSpan) {
	first := r.at
	if span.ChildCount() == 1 {
		r.line().markCode(spanMark)
		defer r.line().markCode(spanMark)
	}
	for n := span.FirstChild(); n != nil; n = n.NextSibling() {
		if n, ok := n.(*ast.Text); ok {
			r.seek(n.Segment.Start)
			r.line().add(strings.TrimSuffix(string(n.Value(r.source)), "\n"), r.borrowed || r.at != first)
		}
	}
}

func (r *markdownReader) label(parent ast.Node) string {
	var b strings.Builder
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if n, ok := n.(*ast.Text); ok {
			b.WriteString(markdownUnescape(string(n.Value(r.source))))
		}
		b.WriteString(r.label(n))
	}
	return strings.ReplaceAll(b.String(), "\n", " ")
}

func markdownUnescape(source string) string {
	return markdownEscaped.ReplaceAllStringFunc(source, func(escape string) string {
		if escape[0] == '\\' {
			return escape[1:]
		}
		return unescapeEntity(escape)
	})
}

func markdownEntities(source string) string {
	return entity.ReplaceAllStringFunc(source, unescapeEntity)
}

// unescapeEntity never makes a line break, which could put a command at the
// start of a line where no reader sees one.
func unescapeEntity(entity string) string { return flatten(html.UnescapeString(entity)) }
