package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

func location(e finding.Evidence) string {
	switch {
	case e.Line == 0:
		return oneLine(e.File)
	case e.File == "":
		return fmt.Sprintf("line %d", e.Line)
	}
	return fmt.Sprintf("%s:%d", oneLine(e.File), e.Line)
}

// distinct drops evidence that repeats other evidence, as when five operators
// pass on one message, or a log has one line again and again.
func distinct(evidence []finding.Evidence) []finding.Evidence {
	var kept []finding.Evidence
	for _, e := range evidence {
		text := letters(e.Text)
		if !slices.ContainsFunc(kept, func(k finding.Evidence) bool { return letters(k.Text) == text }) {
			kept = append(kept, e)
		}
	}
	return kept
}

// unseen returns the evidence that says more than what was shown. The same error,
// wrapped otherwise or in another file, does not.
func unseen(evidence, shown []finding.Evidence) []finding.Evidence {
	return slices.DeleteFunc(slices.Clone(evidence), func(e finding.Evidence) bool {
		return slices.ContainsFunc(shown, func(s finding.Evidence) bool {
			a, b := letters(s.Text), letters(e.Text)
			return a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a))
		})
	})
}

var timeOfDay = regexp.MustCompile(`\d\d:\d\d:\d\d[.\d]*`)

// letters reduces a message to what survives being quoted, folded as YAML, and
// logged at another time.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, strings.TrimPrefix(strings.TrimLeft(timeOfDay.ReplaceAllString(text, ""), " -"), "message:"))
}

// excerpt returns where some evidence is from, and then its quotation.
func excerpt(e finding.Evidence, width, most int) []string {
	var lines []string
	if where := location(e); where != "" {
		lines = append(lines, clip(where, 3*commentWidth))
	}
	return append(lines, quoted(e.Text, width, most)...)
}

// quoted returns text behind the gutter, in at most so many lines of that width.
func quoted(text string, width, most int) []string {
	var lines []string
	messages := slices.Collect(strings.Lines(text))
	for i, message := range messages {
		room, others := most-len(lines), len(messages)-i-1
		lines = append(lines, abridged(message, width-utf8.RuneCountInString(echo.Gutter), min(room, max(room-others, leastAbridged)))...)
	}
	if len(lines) > most {
		lines = lines[:most]
		lines[most-1] += " …"
	}
	for i, line := range lines {
		lines[i] = echo.Gutter + clip(line, 2*width)
	}
	return lines
}

// leastAbridged is two lines of a message's start, and one of its end.
const leastAbridged = 3

// abridged wraps a message, and fits it into so many lines by leaving out its middle:
// an error gives its cause last. It cannot if there is little room, or no end.
func abridged(message string, width, most int) []string {
	lines := wrap(message, width)
	if len(lines) <= most || most < leastAbridged || strings.HasSuffix(lines[len(lines)-1], "…") {
		return lines
	}
	head := most - max(most/3, 1)
	words := strings.Fields(strings.Join(lines[max(head, len(lines)-most):], " "))
	words = words[slices.Index(words, "…")+1:] // the scan may have left out a middle too
	for ; len(words) > 1; words = words[1:] {
		if end := wrap("… "+strings.Join(words, " "), width); len(end) <= most-head {
			return append(lines[:head], end...)
		}
	}
	return append(lines[:head], "… "+words[0])
}

// wrap breaks text between words. A word that is too long stays whole, so that a
// path or a URL can be copied.
func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(markup.Printable(text)) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func oneLine(text string) string { return strings.Join(strings.Fields(markup.Printable(text)), " ") }

// clip returns text on one line of at most so many characters, ending between
// words if it can.
func clip(text string, most int) string {
	runes := []rune(oneLine(text))
	if len(runes) <= most {
		return string(runes)
	}
	text = string(runes[:most-1])
	if i := strings.LastIndexByte(text, ' '); i > len(text)*2/3 {
		text = text[:i+1]
	}
	return text + "…"
}
