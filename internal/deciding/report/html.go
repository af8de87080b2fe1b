package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

var (
	//go:embed page/page.html
	pageSource string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// pageTemplate is parsed on first use, since most runs never write a page.
var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"distinct":        distinct,
		"fragments":       fragments,
		"bugLabel":        func(url string) string { return Bug{URL: url}.label() },
		"clip":            clip,
		"join":            strings.Join,
		"location":        location,
		"numbered":        numbered,
		"riskScope":       riskScope,
		"stamp":           stamp,
		"steps":           steps,
		"traits":          traits,
		"workaroundLabel": workaroundLabel,
	}).Parse(pageSource))
})

// HTML writes the result of scanning name as one page that needs no network.
func HTML(w io.Writer, name string, r *finding.Result) error {
	var out strings.Builder
	if err := pageTemplate().Execute(&out, newPage(name, diagnose(r, nil))); err != nil {
		return err
	}
	// The template escapes markup, but lets bidi overrides and the like through.
	_, err := io.WriteString(w, markup.Printable(out.String()))
	return err
}

// A page is what the template sees.
type page struct {
	Name, Conclusion, Progress string
	Tone                       tone
	Facts                      []fact
	Caveats                    []string

	// UnexplainedFirst is set when an unexplained failure leads.
	UnexplainedFirst                     bool
	Causes, Advisories                   []card
	Unexplained, Complaints, SideEffects []operatorCard
	Crashes                              []finding.Evidence
	Risks                                []finding.UpdateRisk
	Skipped                              []finding.Skip

	Timeline  timeline
	Operators rows[finding.Operator]
	Nodes     rows[finding.Node]
	Pools     []finding.Pool

	Policy string
	Style  template.CSS
	Script template.JS
}

// A card is a finding, with the findings that it explains.
type card struct {
	*finding.Finding
	Onset, Fix, Component string
	Effects               []card
}

type operatorCard struct {
	Name, Course, Onset string
	Evidence            []finding.Evidence
}

// rows parts a table, so that sixty healthy nodes do not bury a sick one.
type rows[T any] struct{ Troubled, Fine []T }

func part[T any](all []T, troubled func(T) bool) (r rows[T]) {
	for _, row := range all {
		if troubled(row) {
			r.Troubled = append(r.Troubled, row)
		} else {
			r.Fine = append(r.Fine, row)
		}
	}
	return r
}

func newPage(name string, d diagnosis) page {
	return page{
		Name: name, Conclusion: d.conclusion(), Progress: progress(d.Cluster), Tone: d.tone(),
		Facts: d.facts(name), Caveats: d.caveats(),

		UnexplainedFirst: d.verdict == unexplained,
		Causes:           d.cards(d.causes),
		Advisories:       d.cards(d.advisories),
		Unexplained:      d.operatorCards(d.ailments),
		Complaints:       d.operatorCards(d.complaints()),
		SideEffects:      d.operatorCards(ailments(d.SideEffects)),
		Crashes:          crashEvidence(d.Crashes),
		Risks:            alwaysFirst(d.UpdateRisks),
		Skipped:          d.Skipped,

		Timeline: newTimeline(d.State.Timeline, d.Cluster.GatheredAt),
		Operators: part(d.State.Operators, func(o finding.Operator) bool {
			return !o.Available || o.Degraded || o.Progressing
		}),
		Nodes: part(d.State.Nodes, func(n finding.Node) bool {
			return !n.Ready || n.Cordoned || !slices.Contains([]string{"", "Done"}, n.Config)
		}),
		Pools: d.State.Pools,

		Policy: fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s",
			digest(pageStyle), digest(pageScript)),
		Style:  template.CSS(pageStyle),
		Script: template.JS(pageScript),
	}
}

// digest names the one style or script that the page's policy lets run, as HTML
// will write it.
func digest(source string) string {
	sum := sha256.Sum256([]byte(markup.Printable(source)))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (d diagnosis) cards(findings []*finding.Finding) []card {
	var cards []card
	for _, f := range findings {
		cards = append(cards, card{f, d.onset(f.Since), fixNote(f, d.Cluster), suggestedComponent(f), d.cards(d.effects(f))})
	}
	return cards
}

func (d diagnosis) operatorCards(all []ailment) []operatorCard {
	var cards []operatorCard
	for _, a := range all {
		cards = append(cards, operatorCard{a.operator, a.course(), d.onset(a.since()), a.evidence()})
	}
	return cards
}
