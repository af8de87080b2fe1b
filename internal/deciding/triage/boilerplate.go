package triage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// questions are the commands that ask about a bug, and should not change it by asking.
var questions = []string{"/dejabug", "/dejabug help", "/dejabug explain"}

// isBoilerplate reports whether a comment holds nothing but stock phrases. One
// that also has a quotation, pasted output or other words is activity.
func isBoilerplate(d *decision, c bug.Comment) bool {
	prose, text := markup.Prose(d.facts.Tracker.Syntax, c.Body), markup.Text(d.facts.Tracker.Syntax, c.Body)
	if filledLines(text) > filledLines(prose) {
		return false
	}
	for _, paragraph := range blankLine.Split(strings.TrimSpace(prose), -1) {
		paragraph = strings.ToLower(strings.Join(strings.Fields(paragraph), " "))
		stock := func(phrase string) bool { return strings.Contains(paragraph, strings.ToLower(phrase)) }
		if !slices.ContainsFunc(d.project.Stale.Boilerplate, stock) && !slices.Contains(questions, paragraph) {
			return false
		}
	}
	return true
}

var blankLine = regexp.MustCompile(`\n\s*\n`)

func filledLines(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return n
}
