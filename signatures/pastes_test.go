package signatures_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/running/cases"
)

func replacing(pattern, with string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(s string) string { return re.ReplaceAllString(s, with) }
}

// journeys are what happens to text on its way into a bug report.
var journeys = map[string]func(string) string{
	"CRLF":                  replacing(`\n`, "\r\n"),
	"quoted in a reply":     replacing(`(?m)^`, "> "),
	"stamped by CI":         replacing(`(?m)^`, "[2024-01-01T11:59:00.123Z] "),
	"indented":              replacing(`(?m)^`, "    "),
	"in a wiki's block":     replacing(`(?s)^(.*)\n$`, "Actual results:\n{code:none}$1{code}"),
	"smart quotes":          replacing(`"([^"\n]*)"`, "“$1”"),
	"hard spaces":           replacing(`  `, " \u00a0"),
	"Markdown escapes":      replacing(`[_*\[\]]`, `\$0`),
	"wrapped at 80 columns": replacing(`(.{80})(.)`, "$1\n$2"),
	"wrapped at 131":        replacing(`(.{131})(.)`, "$1\n$2"),
	"wrapped between words": replacing(`(.{60}\S*) +(\S)`, "$1\n$2"),
}

func found(catalogue *signature.Catalogue, text string) []string {
	var ids []string
	for _, f := range catalogue.JudgeText("paste", text).Findings {
		ids = append(ids, f.ID)
	}
	return slices.Sorted(slices.Values(ids))
}

func TestPastesSurviveTheirJourney(t *testing.T) {
	catalogue := load(t)
	for _, s := range catalogue.All() {
		_, data, err := cases.File(s)
		if err != nil {
			t.Fatal(err)
		}
		all, err := cases.Parse(s.ID, data)
		if err != nil {
			t.Fatal(err)
		}
		alone := catalogue.Only(s.ID)
		for _, c := range all {
			text, ok := c.Paste()
			if !ok {
				continue
			}
			want := found(alone, text)
			for name, journey := range journeys {
				if got := found(alone, journey(text)); !slices.Equal(got, want) {
					t.Errorf("%s, %s, %s: found %v, want %v in\n%s", s.ID, c.Name, name, got, want, strings.TrimSpace(journey(text)))
				}
			}
		}
	}
}
