package digest

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/deciding/report"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// HTML writes digests as one page, which has no script and needs no network.
func HTML(w io.Writer, digests ...Digest) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"sections": Digest.sections, "period": Period.words, "sentences": Work.sentences, "chart": newChart,
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	style, styleDigest := report.Style(pageStyle)
	return t.Execute(w, struct {
		Digests []Digest
		Policy  string
		Style   template.CSS
	}{
		digests,
		"default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + styleDigest,
		style,
	})
}

// A chart has a bar for each bucket that has bugs. page.html knows its size.
type chart struct {
	Label, From, To string
	Peak            int
	Bars            []bar
}

type bar struct {
	X, Y, Height int
	// Recent is set within the digest's period.
	Recent bool
	Label  string
}

const (
	barPitch    = 8
	chartHeight = 40
)

func newChart(history []Bucket, p Period) chart {
	width := history[1].From.Sub(history[0].From)
	peak := slices.MaxFunc(history, func(a, b Bucket) int { return a.Bugs - b.Bugs }).Bugs
	c := chart{From: date(history[0].From), To: date(p.Until), Peak: peak}
	each := english.Plural(int(width/day), "day", "")
	c.Label = fmt.Sprintf("Bugs filed from %s to %s: at most %d in %s", c.From, c.To, peak, each)
	for i, b := range history {
		if b.Bugs == 0 {
			continue
		}
		end, height := b.From.Add(width), max(2, chartHeight*b.Bugs/peak)
		label := fmt.Sprintf("%s in the %s to %s", english.Plural(b.Bugs, "bug", ""), each, date(end))
		c.Bars = append(c.Bars, bar{i * barPitch, chartHeight - height, height, end.After(p.Since), label})
	}
	return c
}
