package collect

import "strings"

var typography = strings.NewReplacer("\u00a0", " ", "“", `"`, "”", `"`, "‘", "'", "’", "'", "•\t", "* ", "• ", "* ")

// Typed undoes what an editor does to pasted output: its fixed spaces, curled quotes and bullets.
func Typed(text string) string {
	if !strings.Contains(text, "\u00a0") && !strings.Contains(text, "\xe2\x80") {
		return text
	}
	return typography.Replace(text)
}
