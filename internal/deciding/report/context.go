package report

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// A sourceLine is a line of evidence, or of its context.
type sourceLine struct {
	// Number is not positive where it is unknown.
	Number int
	Text   string
	Match  bool
}

func numbered(e finding.Evidence) []sourceLine {
	var lines []sourceLine
	for i, text := range slices.Concat(e.Before, []string{e.Text}, e.After) {
		line := sourceLine{Text: text, Match: i == len(e.Before)}
		if e.Line > 0 {
			line.Number = e.Line - len(e.Before) + i
		}
		if line.Match {
			line.Text = indentation(e) + text
		} else if isFold(text, e.Text) {
			continue
		}
		lines = append(lines, line)
	}
	return lines
}

// isFold reports whether line is a piece of a message that YAML folded, which
// the excerpt already shows whole.
func isFold(line, message string) bool {
	piece := letters(line)
	return len(piece) > 8 && len(piece) < len(letters(message)) && strings.Contains(letters(message), piece)
}

// indentation lines an excerpt up with its neighbors, as it was in its file.
func indentation(e finding.Evidence) string {
	for _, line := range slices.Concat(e.After, e.Before) {
		if !isFold(line, e.Text) && !strings.HasPrefix(e.Text, " ") {
			return line[:len(line)-len(strings.TrimLeft(line, " "))]
		}
	}
	return ""
}
