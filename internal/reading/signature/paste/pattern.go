package paste

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// lazily compiles on first use, since most scans read no pasted text.
func lazily(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// A pattern is a regular expression that is sought in a whole paste. That is hundreds of
// times slower than seeking a string, so it is neither run nor compiled for a paste
// that lacks its words.
type pattern struct {
	tree     func() *syntax.Regexp
	compiled func() *regexp.Regexp
}

func newPattern(source string) pattern {
	return pattern{sync.OnceValue(func() *syntax.Regexp { return mustParse(source) }), lazily(source)}
}

func mustParse(source string) *syntax.Regexp {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err)
	}
	return tree
}

// matches returns the offsets of each match of a pattern, and of its groups.
func (p *Paste) matches(pat pattern) [][]int {
	if !mayMatch(pat.tree(), p.squeezed) {
		return nil
	}
	return pat.compiled().FindAllStringSubmatchIndex(p.clean, -1)
}

func (p *Paste) spans(pat pattern) []span {
	var found []span
	for _, at := range p.matches(pat) {
		found = append(found, span{at[0], at[1]})
	}
	return found
}

// groups returns the first group of each match.
func (p *Paste) groups(pat pattern) []string {
	var found []string
	for _, at := range p.matches(pat) {
		found = append(found, p.clean[at[2]:at[3]])
	}
	return found
}

// mayMatch reports whether a squeezed text has the literals that a match needs.
func mayMatch(re *syntax.Regexp, squeezed string) bool {
	may := func(sub *syntax.Regexp) bool { return mayMatch(sub, squeezed) }
	switch re.Op {
	case syntax.OpLiteral:
		return strings.Contains(squeezed, squeeze(string(re.Rune)))
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, may)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !may(sub) })
	}
	return true
}

// squeeze drops what a pattern may ignore: letter case, wraps, and the width of a space.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, text)
}

// until ends a span where a regular expression first matches in it, if it does.
func (p *Paste) until(s span, re *regexp.Regexp) span {
	if at := re.FindStringIndex(p.clean[s.start:min(s.end, len(p.clean))]); at != nil {
		s.end = s.start + at[0]
	}
	return s
}
