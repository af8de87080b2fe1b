// Package wildcard matches the name patterns that people write in signatures and
// in the configuration. In a pattern, * stands for any text, slashes included, and
// nothing else is special. So, unlike path.Match, it has no invalid patterns.
package wildcard

import "strings"

// Match reports whether the whole of s fits the pattern. It allocates nothing,
// since a scan asks it about every query for every file.
func Match(pattern, s string) bool {
	prefix, pattern, wild := strings.Cut(pattern, "*")
	s, ok := strings.CutPrefix(s, prefix)
	if !ok || !wild {
		return ok && s == ""
	}
	for {
		var piece string
		if piece, pattern, wild = strings.Cut(pattern, "*"); !wild {
			return strings.HasSuffix(s, piece)
		}
		if _, s, ok = strings.Cut(s, piece); !ok {
			return false
		}
	}
}
