// Package redact takes secrets out of text before it is shown, logged or stored.
//
// A must-gather holds pull secrets, keys and tokens, and a report quotes from it
// in public. Evidence is only useful while it is readable, though, so digests,
// names and errors that merely mention a password are left alone. A secret is
// known in one of four ways, each in a file of its own:
//
//   - named.go: it follows a secret's name, in any syntax or in a sentence.
//   - userinfo.go: it is the password in an address, or in a signed URL's query.
//   - flags.go: it follows a command's one-letter flag for a password.
//   - shapes.go: it looks like a key, or like some vendor's token.
//
// One quick pass looks for each rule's hints, and only the rules that it calls up
// read the text. Each of those reads it once, so the time is linear.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/colour"
)

// mask stands where a secret was.
const mask = "[redacted]"

// String returns s with its secrets masked, and with the same number of lines.
// Text that had a secret also loses its colour codes.
func String(s string) string {
	text := colour.Strip(s)
	secrets := find(text)
	// A code mark may stand between any two parts of a secret's syntax.
	if strings.Contains(text, "`") || strings.Contains(text, "{code}") {
		secrets = append(secrets, find(codeMarks.Replace(text))...)
	}
	if len(secrets) == 0 {
		return s
	}
	return cover(text, secrets)
}

// codeMarks blanks them, and keeps every offset.
var codeMarks = strings.NewReplacer("`", " ", "{code}", "      ")

func find(text string) []span {
	secrets := findRandom(text)
	for i, called := range calledRules(text) {
		if called {
			secrets = append(secrets, rules[i].find(text)...)
		}
	}
	return secrets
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

// A span is where a secret is in a text.
type span struct{ start, end int }

// A rule finds one kind of secret.
type rule struct {
	// hints are in lower case. Text with none of them is passed over, so a run
	// compiles only the patterns that it needs.
	hints []string
	find  func(text string) []span
}

var rules = slices.Concat(namedRules, userInfoRules, flagRules, shapeRules)

// A hint calls up a rule.
type hint struct {
	text string
	rule int
}

// bucket hashes two bytes, whatever their letter case.
func bucket(a, b byte) int { return int(a&31)<<5 | int(b&31) }

// hintsByStart files the hints under their first two bytes.
var hintsByStart = sync.OnceValue(func() *[1 << 10][]hint {
	var index [1 << 10][]hint
	for i, r := range rules {
		for _, text := range r.hints {
			for second := range byte(32) {
				if len(text) == 1 || text[1]&31 == second {
					at := bucket(text[0], second)
					index[at] = append(index[at], hint{text, i})
				}
			}
		}
	}
	return &index
})

// calledRules tells, for each rule, whether text has one of its hints.
func calledRules(text string) []bool {
	called, index := make([]bool, len(rules)), hintsByStart()
	for i := 0; i+1 < len(text); i++ {
		for _, h := range index[bucket(text[i], text[i+1])] {
			if end := i + len(h.text); end <= len(text) && text[end-1]&31 == h.text[len(h.text)-1]&31 {
				called[h.rule] = called[h.rule] || strings.EqualFold(text[i:end], h.text)
			}
		}
	}
	return called
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// matching finds secrets with a pattern, whose last group that takes part in a
// match is the secret. If harmless is set, it recognises one that is none after all.
func matching(pattern string, harmless func(secret string) bool) func(string) []span {
	compiled := lazy(pattern)
	return func(text string) (secrets []span) {
		for _, at := range compiled().FindAllStringSubmatchIndex(text, -1) {
			last := len(at) - 2
			for at[last] < 0 {
				last -= 2
			}
			if s := (span{at[last], at[last+1]}); harmless == nil || !harmless(text[s.start:s.end]) {
				secrets = append(secrets, s)
			}
		}
		return secrets
	}
}

// cover masks the secrets, with one mask for those that overlap.
func cover(text string, secrets []span) string {
	slices.SortFunc(secrets, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for len(secrets) > 0 {
		s := secrets[0]
		for ; len(secrets) > 0 && secrets[0].start <= s.end; secrets = secrets[1:] {
			s.end = max(s.end, secrets[0].end)
		}
		out.WriteString(text[done:s.start])
		out.WriteString(maskLines(text[s.start:s.end]))
		done = s.end
	}
	return out.String() + text[done:]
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
