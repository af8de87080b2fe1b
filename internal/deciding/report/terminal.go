package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"golang.org/x/term"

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
func Terminal(w io.Writer, name string, r *finding.Result, color bool) error {
	s := screen{diagnosis: diagnose(r, nil), width: widthOf(w), color: color}
	s.overview(name)
	if s.verdict == unexplained {
		s.unexplained()
	}
	for _, f := range s.causes {
		s.cause(f)
	}
	if s.verdict != unexplained {
		s.unexplained()
	}
	s.context()
	s.limits()
	if s.verdict != nothing {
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
	diagnosis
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

	toneStyles = map[tone]style{calm: good, unsure: wary, grave: bad}
	riskStyles = map[finding.Risk]style{finding.Safe: good, finding.Disruptive: wary, finding.DataLoss: bad}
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

func (s *screen) overview(name string) {
	s.text(0, toneStyles[s.tone()], s.conclusion())
	s.text(0, nil, progress(s.Cluster))
	s.gap()
	for _, f := range s.facts(name) {
		for i, line := range wrap(f.Value, s.width-len("Operators  ")) {
			if i > 0 {
				f.Label = ""
			}
			s.line(0, faint, fmt.Sprintf("%-9s", f.Label), "  "+line)
		}
	}
}

func (s *screen) cause(f *finding.Finding) {
	s.heading(bold, f.Title)
	s.text(2, faint, join(", ", append(traits(f), s.onset(f.Since))...))
	s.gap()
	s.item(2, bold, byConfidence(f, "Cause:", "Possible cause:"), join(" ", sentence(cmp.Or(f.Summary, f.Title)), fixNote(f, s.Cluster)))
	s.evidence(4, f.Evidence, screenExcerpts)
	for _, effect := range s.effects(f) {
		s.gap()
		s.item(2, bold, "Effect:", sentence(effect.Title+aside(effect.ID)))
		s.evidence(4, unseen(effect.Evidence, first(distinct(f.Evidence), screenExcerpts)), 1)
	}
	s.instructions(riskStyles[f.Workaround.Risk], workaroundLabel(f.Workaround), f.Workaround.Steps)
	s.instructions(bold, "Check", f.Workaround.Verify)
	component := suggestedComponent(f)
	if component != "" || len(f.Bugs) > 0 {
		s.gap()
	}
	if component != "" {
		s.item(2, bold, "Suggested component:", component)
	}
	for _, url := range f.Bugs {
		s.item(2, bold, "Bug:", url)
	}
}

func (s *screen) evidence(indent int, all []finding.Evidence, most int) {
	all = distinct(all)
	for _, e := range first(all, most) {
		if where := location(e); where != "" {
			s.line(indent, faint, where, "")
		}
		for _, line := range quoted(e.Text, s.width-indent, screenLines) {
			s.line(indent, faint, echo.Gutter, strings.TrimPrefix(line, echo.Gutter))
		}
	}
	if most > 1 {
		s.more(indent, len(all)-most)
	}
}

func (s *screen) more(indent, n int) {
	if n > 0 {
		s.text(indent, faint, fmt.Sprintf("and %d more, which --json and --html show", n))
	}
}

func (s *screen) instructions(st style, label, text string) {
	all := steps(text)
	if len(all) == 0 {
		return
	}
	var opening string
	if !all[0].Command && !listItem(all[0].Text) {
		opening, all = all[0].Text, all[1:]
	}
	s.gap()
	s.item(2, st, label+":", opening)
	for _, step := range all {
		if !step.Command {
			s.text(2, nil, step.Text)
			continue
		}
		for line := range strings.SplitSeq(step.Text, "\n") {
			s.line(4, cyan, line, "")
		}
	}
}

func (s *screen) unexplained() { s.operators("Unexplained, in the order they failed", s.ailments) }

func (s *screen) operators(heading string, all []ailment) {
	if len(all) > 0 {
		s.heading(bold, heading)
	}
	for _, a := range all {
		s.gap()
		s.item(2, bold, a.operator, join(" ", a.course(), s.onset(a.since())))
		s.evidence(4, a.evidence(), screenExcerpts)
	}
}

// context writes what bears on the verdict without being part of it.
func (s *screen) context() {
	s.operators("The cluster reports", s.complaints())
	s.operators("Usually a side effect of other trouble", ailments(s.SideEffects))
	if len(s.Crashes) > 0 {
		s.heading(bold, "Crashing containers")
	}
	for _, crash := range first(crashEvidence(s.Crashes), screenListItems) {
		s.evidence(2, []finding.Evidence{crash}, 1)
	}
	s.more(2, len(s.Crashes)-screenListItems)
	if len(s.advisories) > 0 {
		s.heading(bold, "Also worth fixing")
	}
	for _, f := range s.advisories {
		s.gap()
		s.item(2, bold, sentence(f.Title), sentence(f.Summary))
		s.evidence(4, f.Evidence, 1)
		s.instructions(riskStyles[f.Workaround.Risk], workaroundLabel(f.Workaround), f.Workaround.Steps)
	}
	if len(s.UpdateRisks) > 0 {
		s.heading(bold, "Declared risks of this update")
	}
	for _, risk := range first(alwaysFirst(s.UpdateRisks), screenListItems) {
		s.item(2, bold, risk.Name, join(" ", "("+riskScope(risk)+")", risk.URL))
		s.text(4, nil, clip(risk.Message, 3*s.width))
	}
	s.more(2, len(s.UpdateRisks)-screenListItems)
}

func (s *screen) limits() {
	notes := s.caveats()
	if len(notes)+len(s.Skipped) > 0 {
		s.heading(wary, "Limits of this report")
	}
	for _, note := range notes {
		s.text(2, nil, note)
	}
	for _, skip := range first(s.Skipped, screenListItems) {
		s.text(2, nil, skipNote(skip))
	}
	s.more(2, len(s.Skipped)-screenListItems)
}
