package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

const (
	widestScreen    = 100
	narrowestScreen = 40
	screenExcerpts  = 3
	screenLines     = 8
	screenListItems = 10
)

// Terminal writes the result of scanning name for a person to read, wrapped to
// fit w if that is a terminal. Commands and paths are never wrapped.
func Terminal(w io.Writer, name string, d diagnosis.Diagnosis, color bool) error {
	t := tellInFull(name, d)
	s := screen{width: widthOf(w), color: color}
	s.overview(t)
	for _, c := range t.chapters() {
		s.chapter(c)
	}
	if t.speaks() {
		s.heading(faint, echo.SignOff+".") // A paste of this is then known from end to end.
	}
	_, err := io.WriteString(w, s.out.String())
	return err
}

func widthOf(w io.Writer) int {
	if file, ok := w.(interface{ Fd() uintptr }); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return max(narrowestScreen, min(width-2, widestScreen))
		}
	}
	return widestScreen
}

// A screen builds the terminal report. Only its line method writes, and that
// lets no control character through.
type screen struct {
	out   strings.Builder
	width int
	color bool
}

type style []color.Attribute

var (
	bold  = style{color.Bold}
	faint = style{color.Faint}
	cyan  = style{color.FgCyan}
	good  = style{color.Bold, color.FgGreen}
	wary  = style{color.Bold, color.FgYellow}
	bad   = style{color.Bold, color.FgRed}

	toneStyles = map[tone]style{"": bold, calm: good, unsure: wary, grave: bad}
)

// line writes one line, with its first part in a style.
func (s *screen) line(indent int, st style, styled, rest string) {
	styled = markup.Printable(styled)
	if s.color && st != nil && styled != "" {
		c := color.New(st...)
		c.EnableColor()
		styled = c.Sprint(styled)
	}
	fmt.Fprintf(&s.out, "%*s%s%s\n", indent, "", styled, markup.Printable(rest))
}

func (s *screen) gap() { s.line(0, nil, "", "") }

// text writes a paragraph in one style.
func (s *screen) text(indent int, st style, text string) {
	for _, line := range wrap(text, s.width-indent) {
		s.line(indent, st, line, "")
	}
}

// item writes a paragraph whose label is in a style.
func (s *screen) item(indent int, st style, label, text string) {
	for i, line := range wrap(label+" "+text, s.width-indent) {
		if rest, ok := strings.CutPrefix(line, label); ok && i == 0 {
			s.line(indent, st, label, rest)
		} else {
			s.line(indent, nil, "", line)
		}
	}
}

func (s *screen) heading(st style, text string) {
	s.gap()
	s.text(0, st, text)
}

func (s *screen) overview(t telling) {
	s.text(0, toneStyles[t.tone()], t.conclusion())
	s.text(0, nil, progress(t.Status()))
	s.gap()
	for _, f := range t.facts() {
		for i, line := range wrap(f.Value, s.width-len("Operators  ")) {
			if i > 0 {
				f.Label = ""
			}
			s.line(0, faint, fmt.Sprintf("%-9s", f.Label), "  "+line)
		}
	}
}

func (s *screen) chapter(c chapter) {
	indent := 0
	if c.Title != "" {
		s.heading(bold, c.Title)
		indent = 2
		s.text(indent, faint, strings.Join(c.Traits, ", "))
	}
	for _, sec := range c.Sections {
		s.gap()
		s.section(indent, sec)
	}
}

func (s *screen) section(indent int, sec section) {
	opening, rest := sec.opening()
	if sec.Label != "" {
		s.item(indent, toneStyles[sec.Tone], sec.Label+":", spelt(opening))
	}
	for _, line := range chainLines(sec.Chain, s.width-indent-2, screenLines) {
		s.line(indent+2, nil, "", line)
	}
	s.evidence(indent+2, sec.Quotes)
	for _, item := range first(sec.Items, screenListItems) {
		s.text(indent+2, nil, spelt(item))
	}
	s.more(indent+2, len(sec.Items)-screenListItems)
	for _, step := range rest {
		if !step.Command {
			s.text(indent, nil, step.Text)
			continue
		}
		for line := range strings.SplitSeq(step.Text, "\n") {
			s.line(indent+2, cyan, line, "")
		}
	}
}

// spelt returns a phrase as plain text, with the address of each link.
func spelt(p phrase) string {
	var b strings.Builder
	for _, in := range p {
		b.WriteString(in.String())
		if in.URL() != in.String() {
			b.WriteString(aside(in.URL()))
		}
	}
	return b.String()
}

func (s *screen) evidence(indent int, all []finding.Evidence) {
	all = distinct(all)
	for _, e := range first(all, screenExcerpts) {
		if where := location(e); where != "" {
			s.line(indent, faint, where, "")
		}
		for _, line := range quoted(e.Text, s.width-indent, screenLines) {
			s.line(indent, faint, echo.Gutter, strings.TrimPrefix(line, echo.Gutter))
		}
	}
	s.more(indent, len(all)-screenExcerpts)
}

func (s *screen) more(indent, n int) {
	if n > 0 {
		s.text(indent, faint, fmt.Sprintf("and %d more, which --json and --html show", n))
	}
}
