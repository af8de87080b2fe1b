package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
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
	d := r.diagnosis()
	neighbors, related := r.otherClusters(d), r.related(d)
	if d.verdict == nothing && len(neighbors)+len(related) == 0 && !r.anyGap() {
		return nil
	}
	doc := slices.Concat(
		r.opening(d),
		d.failures(d.firstToFail(), "First failure", "Along with it"),
		d.failures(first(d.complaints(), 1), "The cluster reports"),
		d.leadFinding(),
		d.failures(d.rivals(), "Unexplained, and just as early"),
		section("Also found", r.otherCauses(d)),
		r.remarks(d),
		section("Declared risks of this update", d.updateRisks()),
		section("In other sources", neighbors),
		section("Possibly related", related),
		r.gaps(),
	)
	return append(doc, r.closing(d))
}

// opening gives the conclusion, and what it rests on.
func (r Report) opening(d diagnosis) markup.Doc {
	if d.verdict == nothing {
		return r.allClear(d)
	}
	basis := "Seen in "
	if d.lead != nil && d.verdict != unexplained {
		basis = byConfidence(d.lead, "Confirmed in ", "Suggested by ")
	}
	line := append(phrase{markup.Words(basis)}, r.Sources[0].credit()...)
	line = append(line, markup.Words(join(" ", aside(release(d.Cluster))+".", r.doubt(d), progress(d.Cluster))))
	return markup.Doc{markup.Lines(d.headline(), line)}
}

// allClear keeps a comment that has some other cause from leaving the reader to
// wonder whether their must-gather was read.
func (r Report) allClear(d diagnosis) markup.Doc {
	if d.Input == "" || d.Input == finding.Text {
		return nil
	}
	where := "in "
	if d.Partial != "" {
		where = "in what could be read of "
	}
	line := labelled("No known problem matches", "nothing was found "+where, r.Sources[0].credit()...)
	return markup.Doc{markup.Paragraph(append(line, markup.Words(aside(release(d.Cluster))+"."))...)}
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// doubt says why the verdict is only possible, and what would settle it.
func (d diagnosis) doubt() string {
	switch {
	case d.lead == nil || d.verdict == unexplained || d.lead.Confidence == finding.Confirmed:
		return ""
	case d.Input == finding.MustGather:
		return "The data that would confirm it is missing."
	}
	return "A must-gather would confirm it or rule it out."
}

// doubt does not ask a reporter for the must-gather that they already gave.
func (r Report) doubt(d diagnosis) string {
	doubt := d.doubt()
	for _, s := range r.Sources[1:] {
		if doubt == "" || !s.Reporter || s.Result == nil || s.Result.Input != finding.MustGather {
			continue
		}
		if !slices.ContainsFunc(s.Result.Findings, func(f finding.Finding) bool { return f.ID == d.lead.ID }) {
			return "The must-gather" + aside(clip(s.Name, 120)) + " does not show it."
		}
	}
	return doubt
}

// failures quotes unexplained operators, under a label for each.
func (d diagnosis) failures(all []ailment, labels ...string) markup.Doc {
	var doc markup.Doc
	for i, a := range all {
		text := join(" ", a.operator, a.course(), d.onset(a.since())) + "."
		doc = append(doc, markup.Paragraph(labelled(labels[i], text)...), excerpts(a.evidence()))
	}
	return doc
}

func (d diagnosis) leadFinding() markup.Doc {
	f := d.lead
	if f == nil {
		return nil
	}
	cause := labelled(byConfidence(f, "Cause", "Possible cause"), join(" ", sentence(cmp.Or(f.Summary, f.Title)), fixNote(f, d.Cluster)))
	if d.verdict == unexplained {
		cause = labelled(byConfidence(f, "Later, a known ", "Later, possibly a known ")+kindNoun(f.Kind), join(" ", sentence(f.Title), sentence(f.Summary)))
	}
	doc := markup.Doc{markup.Paragraph(cause...), excerpts(d.citable(f.Evidence))}
	var titles []string
	for _, effect := range d.effects(f) {
		titles = append(titles, sentence(effect.Title))
	}
	if len(titles) > 0 {
		doc = append(doc, markup.Paragraph(labelled(plural(len(titles), "Effect"), strings.Join(titles, " "))...))
	}
	return slices.Concat(doc, instructions(workaroundLabel(f.Workaround), f.Workaround.Steps), instructions("Check", f.Workaround.Verify))
}

// citable drops the locations in pasted text, since a bug shows no line numbers
// to look them up by.
func (d diagnosis) citable(evidence []finding.Evidence) []finding.Evidence {
	evidence = slices.Clone(evidence)
	for i := range evidence {
		if d.Input == finding.Text && !isFileName(evidence[i].File) {
			evidence[i].File, evidence[i].Line = "", 0
		}
	}
	return evidence
}

func excerpts(evidence []finding.Evidence) markup.Block {
	var lines []string
	for _, e := range first(distinct(evidence), commentExcerpts) {
		if where := location(e); where != "" {
			lines = append(lines, clip(where, 3*commentWidth))
		}
		lines = append(lines, quoted(e.Text, commentWidth, linesPerExcerpt)...)
	}
	return markup.Code(strings.Join(lines, "\n"))
}

func instructions(label, text string) markup.Doc {
	all := steps(text)
	if len(all) == 0 {
		return nil
	}
	var doc markup.Doc
	lines := []phrase{labelled(label, "")}
	for i, s := range all {
		switch {
		case s.Command:
			doc, lines = append(doc, markup.Lines(lines...), markup.Code(s.Text)), nil
		case i == 0 && !listItem(s.Text):
			lines[0] = append(lines[0], authored(s.Text)...)
		default:
			lines = append(lines, authored(s.Text))
		}
	}
	return append(doc, markup.Lines(lines...))
}

func authored(text string) phrase {
	var p phrase
	for _, f := range fragments(text) {
		p = append(p, markup.Words(f.Words), markup.Mono(f.Code), markup.Anchor("", f.URL))
	}
	return p
}

// closing offers the commands that answer the verdict, and names its signature.
func (r Report) closing(d diagnosis) markup.Block {
	var answers phrase
	switch original, named := r.Duplicate(); {
	case !r.Commands || d.lead == nil:
	case named:
		answers = phrase{
			markup.Words("Agree: "), markup.Mono("/duplicate " + original.Key),
			markup.Words(". Wrong: "), markup.Mono("/not-duplicate " + original.Key),
			markup.Words(". Only the team can use these."),
		}
	default:
		answers = phrase{
			markup.Words("If that is not it: "), markup.Mono("/not-duplicate " + d.lead.ID),
			markup.Words(". Only the team can use that."),
		}
	}
	credit := phrase{markup.Words(echo.SignOff + ".")}
	if d.lead != nil {
		credit = phrase{markup.Words(echo.SignOff + ", from the signature "), markup.Mono(d.lead.ID), markup.Words(".")}
	}
	return markup.Lines(answers, credit)
}
