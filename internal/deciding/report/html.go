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

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/markup"
)

var (
	//go:embed page/page.html
	pageSource string
	//go:embed page/palette.css
	palette string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// pageTemplate is parsed on first use, since most runs never write a page.
var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"authored": authored,
		"clip":     clip,
		"distinct": distinct,
		"join":     strings.Join,
		"location": location,
		"numbered": numbered,
		"opening":  func(s section) phrase { opening, _ := s.opening(); return opening },
		"rest":     func(s section) []step { _, rest := s.opening(); return rest },
		"stamp":    stamp,
	}).Parse(pageSource))
})

// HTML writes the result of scanning name as one page that needs no network.
func HTML(w io.Writer, name string, d diagnosis.Diagnosis) error {
	var out strings.Builder
	if err := pageTemplate().Execute(&out, newPage(tellInFull(name, d))); err != nil {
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
	Chapters                   []chapter

	Timeline  timeline
	Operators rows[Operator]
	Nodes     rows[Node]
	Pools     []Pool

	Policy string
	Style  template.CSS
	Script template.JS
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

func newPage(t telling) page {
	state := stateOf(t.Result.Snapshot)
	style, styleDigest := Style(pageStyle)
	return page{
		Name: t.Sources[0].Name, Conclusion: t.conclusion(), Progress: progress(t.Status()), Tone: t.tone(),
		Facts: t.facts(), Chapters: t.chapters(),

		Timeline: newTimeline(state.Timeline, t.Status().GatheredAt),
		Operators: part(state.Operators, func(o Operator) bool {
			return !o.Available || o.Degraded || o.Progressing
		}),
		Nodes: part(state.Nodes, func(n Node) bool {
			return !n.Ready || n.Cordoned || !slices.Contains([]string{"", "Done"}, n.Config)
		}),
		Pools: state.Pools,

		Policy: fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s",
			styleDigest, digest(pageScript)),
		Style:  style,
		Script: template.JS(pageScript),
	}
}

// Style puts a page's rules after the palette that all pages share. It also returns the
// name by which the page's policy allows them.
func Style(rules string) (template.CSS, string) {
	all := palette + "\n" + rules
	return template.CSS(all), digest(all)
}

// digest names the one style or script that the page's policy lets run, as HTML
// will write it.
func digest(source string) string {
	sum := sha256.Sum256([]byte(markup.Printable(source)))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
