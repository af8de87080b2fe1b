package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// problem tells one problem whole: what it is, the way down to it, what it breaks,
// and what to do.
func (t telling) problem(p diagnosis.Problem) chapter {
	c := chapter{Title: capitalized(p.Title()), Traits: t.traits(p)}
	c.Sections = slices.Concat([]section{t.account(p)}, t.effects(p))
	if !t.isTaught(p) {
		c.Sections = append(c.Sections, advice(p)...)
	}
	if !t.full {
		return c
	}
	c.Sections = append(c.Sections, section{Label: "Suggested component", Text: words(p.Component)})
	if p.Finding != nil {
		for _, url := range p.Finding.Bugs {
			c.Sections = append(c.Sections, section{Label: "Bug", Text: phrase{markup.Anchor("", url)}})
		}
	}
	return c
}

// traits are the few words that classify a problem.
func (t telling) traits(p diagnosis.Problem) []string {
	var traits []string
	if f := p.Finding; f != nil {
		traits = []string{f.ID, string(f.Confidence), blocksNote(f.Blocks)}
	} else if p.Verdict() == diagnosis.Traced {
		traits = []string{"traced", string(p.Cause().Reason)}
	}
	return slices.DeleteFunc(append(traits, onset(p.Since(), t.Result.Snapshot)), isEmpty)
}

// account gives the chain, and what a signature adds to it.
func (t telling) account(p diagnosis.Problem) section {
	var s section
	var shown []finding.Evidence
	f, c := p.Finding, p.Cause()
	// A chain of one link says no more than a signature that found the same object,
	// unless its error is from a log that the signature does not cite.
	logged := c != nil && c.Error != "" && c.ErrorAt.File != c.Culprit().File
	cites := func(e finding.Evidence) bool { return e.File == c.ErrorAt.File }
	if c != nil && (f == nil || len(c.Chain) > 1 || logged && !slices.ContainsFunc(f.Evidence, cites)) {
		s.Chain = t.chain(*c)
		shown = s.Chain[len(s.Chain)-1].Evidence
	}
	if f == nil {
		return s
	}
	s.Label = byConfidence(f, "Cause", "Possible cause")
	if f.Symptom {
		s.Label = "Seen"
	}
	s.Text = words(join(" ", sentence(cmp.Or(f.Summary, f.Title)), fixNote(f, t.Status())))
	s.Quotes = unseen(t.citable(f.Evidence), shown)
	if !t.full {
		s.Quotes = first(distinct(s.Quotes), commentExcerpts-min(len(shown), 1))
	}
	return s
}

// citable drops from a comment the locations in pasted text, since a bug shows no
// line numbers to look them up by.
func (t telling) citable(evidence []finding.Evidence) []finding.Evidence {
	evidence = slices.Clone(evidence)
	for i := range evidence {
		if !t.full && !t.Result.Input.Provides().Data && !isFileName(evidence[i].File) {
			evidence[i].File, evidence[i].Line = "", 0
		}
	}
	return evidence
}

func (t telling) effects(p diagnosis.Problem) []section {
	var titles []string
	var sections []section
	for _, f := range p.Effects {
		if f.Symptom && p.Cause() != nil && !t.full {
			continue // the chain shows it
		}
		titles = append(titles, sentence(f.Title))
		s := remark("Effect", f.Title+aside(f.ID))
		if f.Symptom {
			s.Label = "Symptom"
		} else if p.Finding != nil {
			s.Quotes = first(unseen(f.Evidence, p.Finding.Evidence), 1)
		}
		sections = append(sections, s)
	}
	if !t.full {
		sections = []section{remark(plural(len(titles), "Effect"), strings.Join(first(titles, commentOperators), " "))}
	}
	return append(sections, remark("It also affects", series(t.alsoAffected(p), commentOperators)))
}

// alsoAffected names the operators and pools that are off the chain but end at its culprit.
func (t telling) alsoAffected(p diagnosis.Problem) []string {
	var names []string
	for i, c := range p.Causes {
		links := c.Effects
		if i > 0 {
			links = slices.Concat(c.Chain, c.Effects)
		}
		for _, l := range links {
			name := map[string]string{"ClusterOperator": l.Name, "MachineConfigPool": "the " + l.Name + " pool"}[l.Kind]
			onChain := slices.ContainsFunc(p.Cause().Chain, func(on rootcause.Link) bool { return on.Ref() == l.Ref() })
			if name != "" && !onChain && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// advice is a signature's way out or, failing that, the step that the evidence selects.
func advice(p diagnosis.Problem) []section {
	if w, ok := p.Workaround(); ok {
		return []section{workaround(w), {Label: "Check", Steps: w.Verify}}
	}
	return []section{{Label: nextStep, Steps: cmp.Or(p.Cause(), &rootcause.Cause{}).NextStep}}
}

var riskTones = map[finding.Risk]tone{finding.Safe: calm, finding.Disruptive: unsure, finding.DataLoss: grave}

func workaround(w finding.Workaround) section {
	return section{Label: workaroundLabel(w), Tone: riskTones[w.Risk], Steps: w.Steps}
}

// A link is one object of a chain, as it is shown.
type link struct {
	Kind, Problem string
	// Evidence is the cluster's own words. The culprit's end with the cause's error.
	Evidence []finding.Evidence
	Culprit  bool
}

func (t telling) chain(c rootcause.Cause) []link {
	quote := func(at cluster.Place, text string) []finding.Evidence {
		if text == "" {
			return nil
		}
		return t.citable([]finding.Evidence{{File: at.File, Line: at.Line, Text: text}})
	}
	var links []link
	for _, l := range c.Chain {
		links = append(links, link{Kind: l.Kind, Problem: l.Problem, Evidence: quote(l.Place, l.Evidence)})
	}
	culprit := &links[len(links)-1]
	if culprit.Culprit = true; c.Error != "" {
		if c.Culprit().Place == c.ErrorAt {
			culprit.Evidence = nil
		}
		culprit.Evidence = append(culprit.Evidence, quote(c.ErrorAt, c.Error)...)
	}
	return links
}

// chainLines draws a chain in text, with only its last quotation.
func chainLines(chain []link, width, most int) []string {
	var lines []string
	var indent string
	for i, l := range chain {
		lead := ""
		if i > 0 {
			lead, indent = indent+echo.Branch, indent+"  "
		}
		for _, line := range first(wrap(l.Problem, width-len(indent)), most) {
			lines, lead = append(lines, lead+clip(line, 2*width)), indent
		}
		if last := len(l.Evidence) - 1; l.Culprit && last >= 0 {
			for _, line := range excerpt(l.Evidence[last], width-len(indent)-2, most) {
				lines = append(lines, indent+"  "+line)
			}
		}
	}
	return lines
}
