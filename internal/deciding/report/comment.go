package report

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A comment has to fit on a screen. `dejabug scan` shows the rest.
const (
	commentWidth     = 100
	commentExcerpts  = 2
	linesPerExcerpt  = 4
	commentListItems = 3
	commentOperators = 5
)

// Comment returns the report as a comment, which is empty if there is nothing to say.
func (r Report) Comment() markup.Doc {
	t := r.tell()
	if !t.speaks() && t.otherSources().isEmpty() && t.related().isEmpty() && !r.anyGap() {
		return nil
	}
	doc := t.opening()
	for _, c := range t.chapters() {
		for _, s := range c.Sections {
			doc = append(doc, s.blocks()...)
		}
	}
	if t.speaks() {
		doc = append(doc, markup.Paragraph(markup.Words(r.Blocker)))
	}
	return append(doc, t.closing())
}

// opening gives the conclusion, and what it rests on. A comment that has some other
// cause does not leave the reader to wonder whether their must-gather was read.
func (t telling) opening() markup.Doc {
	switch {
	case t.speaks():
		return markup.Doc{markup.Lines(t.headline(), t.basis())}
	case !t.Result.Input.Provides().Data:
		return nil
	}
	where := "in "
	if t.Result.Partial != "" {
		where = "in what could be read of "
	}
	line := labelled("No known problem matches", "nothing was found "+where, t.Sources[0].credit()...)
	return markup.Doc{markup.Paragraph(append(line, markup.Words(aside(release(t.Status()))+"."))...)}
}

// Steps words instructions of our own, for a comment that is no report.
func Steps(label, steps string) markup.Doc { return section{Label: label, Steps: steps}.blocks() }

// blocks lays a section out. One item stands beside its label, and several in a list under it.
func (s section) blocks() markup.Doc {
	opening, rest := s.opening()
	items := s.Items
	if len(items) == 1 && plain(opening) == "" {
		opening, items = items[0], nil
	}
	var lines []phrase
	if s.Label != "" {
		lines = []phrase{labelled(s.Label, "", opening...)}
	}
	var doc markup.Doc
	for _, step := range rest {
		switch {
		case step.Command:
			doc, lines = append(doc, markup.Lines(lines...), markup.Code(step.Text)), nil
		case s.Outside:
			lines = append(lines, words(step.Text))
		default:
			lines = append(lines, authored(step.Text))
		}
	}
	quotes := chainLines(s.Chain, commentWidth, linesPerExcerpt)
	for _, e := range s.Quotes {
		quotes = append(quotes, excerpt(e, commentWidth, linesPerExcerpt)...)
	}
	return append(doc, markup.Lines(lines...), markup.Code(strings.Join(quotes, "\n")), markup.List(items...))
}

// closing offers the commands that answer the verdict, and names its signature.
func (t telling) closing() markup.Block {
	var answers phrase
	lead := t.Lead().Finding
	switch original, named := t.duplicate(); {
	case !t.Commands:
	case named:
		answers = phrase{
			markup.Words("Agree: "), markup.Mono("/duplicate " + original.Key),
			markup.Words(". Wrong: "), markup.Mono("/not-duplicate " + original.Key),
			markup.Words(". Only the team can use these."),
		}
	case lead != nil:
		answers = phrase{
			markup.Words("If that is not it: "), markup.Mono("/not-duplicate " + lead.ID),
			markup.Words(". Only the team can use that."),
		}
	}
	credit := words(echo.SignOff + ".")
	if lead != nil {
		credit = slices.Concat(words(echo.SignOff+", from the signature "), phrase{markup.Mono(lead.ID)}, words("."))
	}
	return markup.Lines(answers, credit)
}
