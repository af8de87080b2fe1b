package markup

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/dejabug/dejabug/internal/values/colour"
)

var (
	accountID = regexp.MustCompile(`^[\pL\pN][\pL\pN_.:@+-]*$`)
	// A command by its absolute path has to survive being copied to a shell.
	systemPath = regexp.MustCompile(`^/(bin|etc|opt|run|sbin|usr|var)/`)
)

// Printable returns text that shows what it holds: every kind of line break is
// "\n", colors and invisible formatting such as bidi overrides are gone, and
// any other control character but a tab is U+FFFD.
func Printable(text string) string {
	text = colour.Strip(strings.ReplaceAll(text, "\r\n", "\n"))
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsControl(r) && r != '\t':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func flatten(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, Printable(text))
}

// disarm puts a backslash before a slash that starts a line. Bots such as Prow
// obey such a line even in a code block, and a shell ignores the backslash.
func disarm(line string) string {
	rest := strings.TrimLeftFunc(line, unicode.IsSpace)
	if !strings.HasPrefix(rest, "/") || systemPath.MatchString(rest) {
		return line
	}
	return line[:len(line)-len(rest)] + `\` + rest
}

// linkTarget spells a web address with no character that could end a link.
func linkTarget(raw string) (string, bool) {
	u, err := url.Parse(raw)
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return "", false
	}
	var b strings.Builder
	for _, c := range []byte(raw) {
		if c <= ' ' || c > '~' || strings.IndexByte("\"<>\\^`{|}[]()!*", c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String(), true
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// neighbors returns the characters around runes[i], with 0 beyond either end.
func neighbors(runes []rune, i int) (before, after rune) {
	if i > 0 {
		before = runes[i-1]
	}
	if i+1 < len(runes) {
		after = runes[i+1]
	}
	return before, after
}
