package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

func plural(n int, noun string) string { return english.PluralWord(n, noun, "") }

// section puts one item beside its label, and several in a list under it.
func section(label string, items []phrase) markup.Doc {
	switch len(items) {
	case 0:
		return nil
	case 1:
		return markup.Doc{markup.Paragraph(labelled(label, "", items[0]...)...)}
	}
	return markup.Doc{markup.Paragraph(labelled(label, "")...), markup.List(items...)}
}

// capped keeps a list short, and counts what it leaves out.
func capped(items []phrase) []phrase {
	if len(items) <= commentListItems+1 {
		return items
	}
	return append(items[:commentListItems], phrase{markup.Words(fmt.Sprintf("and %d more.", len(items)-commentListItems))})
}

// remarks are the one-line notes that follow the verdict.
func (r Report) remarks(d diagnosis) markup.Doc {
	if d.verdict == nothing {
		return nil
	}
	var lines []phrase
	for _, remark := range []struct{ label, text string }{
		{"Operators affected", d.affected()},
		{"Also degraded", d.alsoDegraded()},
		{"Usually a side effect", d.sideEffects()},
		{"Crashing", d.crashing()},
		{"Also worth fixing", d.advice()},
		{"Suggested component", d.component()},
	} {
		if remark.text != "" {
			lines = append(lines, labelled(remark.label, sentence(remark.text)))
		}
	}
	return markup.Doc{markup.Lines(lines...), markup.Paragraph(markup.Words(r.Blocker))}
}

// affected names the unhealthy operators that the findings account for.
func (d diagnosis) affected() string {
	if d.lead == nil {
		return ""
	}
	apart := operators(slices.Concat(d.ailments, ailments(d.SideEffects)))
	return series(slices.DeleteFunc(d.unhealthyOperators(), func(name string) bool { return slices.Contains(apart, name) }), commentOperators)
}

func (d diagnosis) alsoDegraded() string {
	var names []string
	for _, a := range d.ailments[len(d.firstToFail())+len(d.rivals()):] {
		reason, _, _ := strings.Cut(a.conditions[0].Reason, "::")
		names = append(names, a.operator+aside(clip(reason, 60)))
	}
	return series(names, commentOperators)
}

func (d diagnosis) sideEffects() string {
	var names []string
	for _, a := range ailments(d.SideEffects) {
		names = append(names, a.operator+" being "+a.state())
	}
	return series(names, commentOperators)
}

// crashing gives a lead where no finding does.
func (d diagnosis) crashing() string {
	if d.lead != nil {
		return ""
	}
	var names []string
	for _, c := range d.Crashes {
		names = append(names, c.Container+" in "+c.Namespace)
	}
	return series(slices.Compact(names), commentListItems)
}

func (d diagnosis) advice() string {
	var titles []string
	for _, f := range first(d.advisories, commentListItems) {
		titles = append(titles, sentence(f.Title))
	}
	return strings.Join(titles, " ")
}

func (d diagnosis) component() string {
	switch d.verdict {
	case unexplained:
		var names []string
		for _, a := range d.firstToFail() {
			names = append(names, a.component())
		}
		return strings.Join(names, " or ")
	case tracked, stalled, nothing:
		return ""
	}
	return suggestedComponent(d.lead)
}

// suggestedComponent leaves out the tracker's catch-all, which suggests nothing.
func suggestedComponent(f *finding.Finding) string {
	if f.Component == "Unknown" {
		return ""
	}
	return f.Component
}

func (r Report) otherCauses(d diagnosis) []phrase {
	var items []phrase
	for _, f := range d.causes {
		if f == d.lead {
			continue
		}
		item := phrase{markup.Words(join(" ", sentence(f.Title+byConfidence(f, "", " (possible)")), sentence(f.Summary)))}
		if b, ok := original(f, r.Bugs); ok && !b.Self {
			item = slices.Concat(item, phrase{markup.Words(" See ")}, b.link(), phrase{markup.Words(".")})
		}
		items = append(items, item)
	}
	return capped(items)
}

func (d diagnosis) updateRisks() []phrase {
	if d.verdict == nothing {
		return nil
	}
	var items []phrase
	for _, risk := range alwaysFirst(d.UpdateRisks) {
		text := sentence(join(": ", "("+riskScope(risk)+")", clip(risk.Message, 160)))
		items = append(items, phrase{markup.Anchor(risk.Name, risk.URL), markup.Words(" " + text)})
	}
	return capped(items)
}
