package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A chapter is the sections on one subject. A comment has no room for its title.
type chapter struct {
	Title    string
	Traits   []string
	Sections []section
}

// A section is one thing to say: a label, and whichever of the rest it needs.
type section struct {
	Label  string
	Tone   tone
	Text   phrase
	Chain  []link
	Quotes []finding.Evidence
	Items  []phrase
	// Steps are instructions, in which an indented line is a command.
	Steps string
	// Outside is set if they are from a bug, and so may hold no link or markup.
	Outside bool
}

// chapters lists all that follows the headline, in order.
func (t telling) chapters() []chapter {
	var all []chapter
	for i, p := range t.Problems {
		if i == 0 || t.full {
			all = append(all, t.problem(p))
		}
	}
	all = append(all, untitled(lesson(t.Group.Lesson), t.sameFailure()))
	if t.full || t.speaks() {
		all = append(all, untitled(t.patience(), t.otherProblems(), t.affected()))
		all = append(all, t.conditions()...)
		all = append(all, t.advisories(), untitled(t.updateRisks(), t.component()))
	}
	all = append(all, untitled(t.otherSources(), t.related(), t.failures(), t.limits()))

	for i := range all {
		all[i].Sections = slices.DeleteFunc(all[i].Sections, section.isEmpty)
	}
	return slices.DeleteFunc(all, func(c chapter) bool { return len(c.Sections) == 0 })
}

func untitled(sections ...section) chapter { return chapter{Sections: sections} }

// remark returns a section that is one sentence, or an empty one.
func remark(label, text string) section { return section{Label: label, Text: words(sentence(text))} }

func (s section) isEmpty() bool {
	return plain(s.Text) == "" && len(s.Chain)+len(s.Quotes)+len(s.Items) == 0 && strings.TrimSpace(s.Steps) == ""
}

// opening returns what stands beside the label, and the steps that are left.
func (s section) opening() (phrase, []step) {
	rest := steps(s.Steps)
	if len(rest) == 0 || rest[0].Command || listItem(rest[0].Text) || plain(s.Text) != "" {
		return s.Text, rest
	}
	return authored(rest[0].Text), rest[1:]
}

// capped keeps a comment's list short, and counts what it leaves out.
func capped(items []phrase) []phrase {
	if len(items) <= commentListItems+1 {
		return items
	}
	return append(items[:commentListItems], words(fmt.Sprintf("and %d more.", len(items)-commentListItems)))
}

func (t telling) advisories() chapter {
	const title = "Also worth fixing"
	if !t.full {
		var titles []string
		for _, f := range first(t.Advisories, commentListItems) {
			titles = append(titles, sentence(f.Title))
		}
		return untitled(remark(title, strings.Join(titles, " ")))
	}
	c := chapter{Title: title}
	for _, f := range t.Advisories {
		found := section{Label: f.Title, Text: words(sentence(f.Summary)), Quotes: first(f.Evidence, 1)}
		c.Sections = append(c.Sections, found, workaround(f.Workaround))
	}
	return c
}

func (t telling) updateRisks() section {
	risks := section{Label: "Declared risks of this update"}
	room := 160
	if t.full {
		room = 400
	}
	for _, risk := range alwaysFirst(t.Result.UpdateRisks) {
		text := sentence(join(": ", "("+riskScope(risk)+")", clip(risk.Message, room)))
		risks.Items = append(risks.Items, phrase{markup.Anchor(risk.Name, risk.URL), markup.Words(" " + text)})
	}
	if !t.full {
		risks.Items = capped(risks.Items)
	}
	return risks
}

// component suggests the lead's owner in a comment, unless the bug is there already,
// or is the one that tracks the problem.
func (t telling) component() section {
	if t.full || t.original.Self || !t.Misrouted(t.Component) {
		return section{}
	}
	s := remark("Suggested component", t.Lead().Component)
	agree := "/component"
	if t.Restricted {
		// Without a name, the command goes by what everyone can see.
		agree += " " + t.Lead().Component
	}
	if t.Commands {
		s.Text = append(s.Text, markup.Words(" The team can agree with "), markup.Mono(agree), markup.Words("."))
	}
	return s
}

// otherProblems is a comment's line on each problem that does not lead.
func (t telling) otherProblems() section {
	if t.full || len(t.Problems) < 2 {
		return section{}
	}
	var items []phrase
	for _, p := range t.Problems[1:] {
		items = append(items, t.inBrief(p))
	}
	return section{Label: "Also found", Items: capped(items)}
}

func (t telling) inBrief(p diagnosis.Problem) phrase {
	f := p.Finding
	if f == nil {
		item := words(sentence(capitalized(p.Title())))
		if err := p.Cause().Error; err != "" {
			item = append(item, markup.Words(" "), markup.Mono(clip(err, 200)))
		}
		return item
	}
	item := words(join(" ", sentence(f.Title+byConfidence(f, "", " (possible)")), sentence(f.Summary)))
	if b := t.originalOf(f); b.URL != "" && !b.Self {
		item = slices.Concat(item, words(" See "), b.link(), words("."))
	}
	return item
}
