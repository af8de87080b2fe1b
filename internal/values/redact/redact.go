// Package redact takes secrets out of text before it is shown, logged or stored.
//
// A must-gather holds pull secrets, keys and tokens, and a report quotes from it
// in public. Evidence is only useful while it is readable, though, so a secret is
// known by its shape or by the key that it follows, and digests, hashes, names
// and error messages that merely mention a password are left alone.
package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// mask stands where a secret was.
const mask = "[redacted]"

// String returns s with its secrets masked. It keeps the number of lines, and
// changes nothing in its own output.
func String(s string) string {
	// Masking one secret can uncover the edge of another.
	for {
		before, lower := s, strings.ToLower(s)
		for _, r := range rules {
			if r.mayMatch(lower) {
				s = r.apply(s)
			}
		}
		if s == before {
			return s
		}
	}
}

// URL returns raw without its user, password, query and fragment, any of which
// may grant access. It also serves for a URL that does not parse.
func URL(raw string) string {
	raw = String(raw)
	if i := strings.IndexAny(raw, "?#"); i >= 0 {
		raw = raw[:i]
	}
	scheme, rest, ok := strings.Cut(raw, "://")
	if !ok {
		return raw
	}
	authority, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + rest[strings.LastIndexByte(authority, '@')+1:]
}

// A rule finds one kind of secret.
type rule struct {
	// hints are in lower case. Text with none of them is passed over, so a run
	// compiles only the patterns that it needs.
	hints []string
	// pattern's last group that took part in a match is the secret.
	pattern func() *regexp.Regexp
	// spare, if set, recognises a match that is harmless after all.
	spare func(m match) bool
}

// A match is a suspected secret, with the part of its pattern that led up to it,
// and the text after it.
type match struct{ lead, secret, rest string }

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func (r rule) mayMatch(lower string) bool {
	return r.hints == nil || slices.ContainsFunc(r.hints, func(hint string) bool { return strings.Contains(lower, hint) })
}

func (r rule) apply(s string) string {
	var out strings.Builder
	done := 0
	for _, at := range r.pattern().FindAllStringSubmatchIndex(s, -1) {
		last := len(at) - 2
		for at[last] < 0 {
			last -= 2
		}
		start, end := at[last], at[last+1]
		if r.spare != nil && r.spare(match{s[at[0]:start], s[start:end], s[end:]}) {
			continue
		}
		out.WriteString(s[done:start])
		out.WriteString(maskLines(s[start:end]))
		done = end
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}

// maskLines masks each line apart, so that an excerpt's line numbers stay true.
func maskLines(secret string) string {
	lines := strings.Split(secret, "\n")
	for i, line := range lines {
		if text := strings.TrimSpace(line); text != "" {
			lines[i] = strings.Replace(line, text, mask, 1)
		}
	}
	return strings.Join(lines, "\n")
}
