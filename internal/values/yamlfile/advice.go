package yamlfile

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// longestQuote is as long as any key, and shorter than any tracker's token.
const longestQuote = 19

// Quote repeats what was typed, unless that could be a secret in the wrong place.
func Quote(typed string) string {
	if len(typed) > longestQuote {
		return "(not shown, in case it is a secret)"
	}
	return strconv.Quote(typed)
}

// Nearest suggests the choice that is most like what was typed. There must be one.
func Nearest(typed string, choices []string) string {
	distance := func(choice string) int {
		a, b := strings.ToLower(typed), strings.ToLower(choice)
		if a != "" && strings.HasPrefix(b, a) {
			return 1
		}
		return levenshtein.ComputeDistance(a, b)
	}
	best := slices.MinFunc(choices, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(best) > len(best)/2 {
		return fmt.Sprintf("the nearest is %s, of %s", best, strings.Join(choices, ", "))
	}
	return "did you mean " + best + "?"
}

var tabIndent = regexp.MustCompile(`(?m)^ *\t`)

// syntaxAdvice names the likely cause of a syntax error, which an editor may not show.
func syntaxAdvice(data []byte) string {
	switch {
	case tabIndent.Match(data):
		return "indent with spaces, never tabs"
	case bytes.ContainsRune(data, '\u00a0'):
		return "replace the file's no-break spaces with plain ones"
	case bytes.ContainsAny(data, smartQuotes):
		return "replace the file's smart quotes with straight ones"
	}
	return `check the indentation, and quote any value that holds ": " or starts with a symbol`
}

const smartQuotes = "“”„‟‘’‚‛«»‹›"

// lookalike names a character that passes for a plain one, or for none, and says
// what to do about it. It returns "" for any other.
func lookalike(r rune) (what, fix string) {
	const emojiJoiner = '\u200d'
	switch {
	case r <= unicode.MaxASCII:
	case strings.ContainsRune(smartQuotes, r):
		return "a smart quote", `type " or '`
	case unicode.IsSpace(r):
		return "a no-break or other special space", "type a plain space"
	case unicode.Is(unicode.Cf, r) && r != emojiJoiner:
		return "an invisible character", "retype it"
	case strings.ContainsRune("‐‑‒–—−", r):
		return "a typographic dash", "type -"
	case strings.ContainsRune("＊，：", r):
		return "a full-width sign", "type the plain one"
	}
	return "", ""
}

// hasLookalike reports the first lookalike in a scalar, if there is one.
func (c *checker) hasLookalike(n *yaml.Node, name string) bool {
	for _, r := range n.Value {
		if what, fix := lookalike(r); what != "" && !c.isEscaped(n, r) {
			c.report(n, `%s holds %s (%U); %s, or write \u%04x inside "quotes" if it is meant`, name, what, r, fix, r)
			return true
		}
	}
	return false
}

// isEscaped reports whether r was written as an escape, and so on purpose.
func (c *checker) isEscaped(n *yaml.Node, r rune) bool {
	escape := fmt.Appendf(nil, `\u%04x`, r)
	return n.Style == yaml.DoubleQuotedStyle && bytes.Contains(bytes.ToLower(c.file.Data), escape)
}
