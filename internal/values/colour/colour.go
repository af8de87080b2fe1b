// Package colour takes a terminal's colour codes out of text, so that a line reads
// the same whether or not the program that printed it was writing to a screen.
package colour

import (
	"regexp"
	"strings"
)

// code sets a colour (m), or erases the rest of the line (K), as grep does with each one.
var code = regexp.MustCompile(`\x1b\[[0-9;:]*[mK]`)

// Strip returns text without its colour codes. Text with none costs one quick search.
func Strip(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return code.ReplaceAllString(text, "")
}
