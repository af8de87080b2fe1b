package cases

import (
	"cmp"
	_ "embed"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/dejabug/dejabug/internal/values/finding"
)

//go:embed draft.tmpl
var draftTemplate string

// Draft returns a signature for an operator's condition, and its cases. What only
// a person can say is marked TODO, which Test refuses.
func Draft(id string, c finding.Condition) (signature, cases string, err error) {
	bad, good := "True", "False"
	if c.Condition == "Available" {
		bad, good = good, bad
	}
	t, err := template.New("draft").Funcs(template.FuncMap{"quote": strconv.Quote}).Parse(draftTemplate)
	if err != nil {
		return "", "", err
	}
	var b strings.Builder
	err = t.Execute(&b, struct {
		finding.Condition
		ID, Phrase, Bad, Good string
	}{c, id, generalise(cmp.Or(c.Message, c.Reason)), bad, good})
	at := strings.Index(b.String(), "\n-- case:") + 1
	return b.String()[:at], b.String()[at:], err
}

var (
	// variable matches the words that differ between clusters: those with a digit.
	// It also takes any that would be read as a placeholder.
	variable = regexp.MustCompile(`(?:\S*[\d<>|]\S*(?:\s+|$))+`)
)

// draftWords is enough to tell a message from others, and few enough to edit.
const draftWords = 14

// generalise turns a message into a first guess at its phrase.
func generalise(message string) string {
	fields := strings.Fields(message)
	text := variable.ReplaceAllString(strings.Join(fields[:min(len(fields), draftWords)], " "), "<...> ")
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "<...> "), "<...> "))
}
