package paste

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
)

// A cue is a turn of phrase by which a reporter frames a message. Products seldom
// write that way, so a cue is sought without knowing which lines are prose.
type cue func() *regexp.Regexp

// newCue joins patterns that ignore case and allow for a wrap anywhere in their
// words. It compiles on first use, since most scans read no pasted text.
func newCue(patterns ...string) cue {
	return sync.OnceValue(func() *regexp.Regexp { return wrappable(`(?im)` + strings.Join(patterns, "|")) })
}

// wrappable compiles a pattern whose words may be broken by a wrap, and whose spaces
// stand for any white space.
func wrappable(pattern string) *regexp.Regexp {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		panic(err)
	}
	return regexp.MustCompile(allowWraps(tree).String())
}

var (
	mayWrap = &syntax.Regexp{Op: syntax.OpQuest, Sub: []*syntax.Regexp{{Op: syntax.OpLiteral, Rune: []rune{'\n'}}}}
	blanks  = &syntax.Regexp{Op: syntax.OpPlus, Sub: []*syntax.Regexp{{Op: syntax.OpCharClass, Rune: []rune{'\t', '\n', ' ', ' '}}}}
)

func allowWraps(re *syntax.Regexp) *syntax.Regexp {
	if re.Op != syntax.OpLiteral {
		for i, sub := range re.Sub {
			re.Sub[i] = allowWraps(sub)
		}
		return re
	}
	spaced := &syntax.Regexp{Op: syntax.OpConcat}
	for _, r := range re.Rune {
		if r == ' ' {
			spaced.Sub = append(spaced.Sub, blanks)
		} else {
			spaced.Sub = append(spaced.Sub, mayWrap, &syntax.Regexp{Op: syntax.OpLiteral, Flags: re.Flags, Rune: []rune{r}})
		}
	}
	return spaced
}

// cues returns where a cue occurs. A log has nobody's words, and is not searched.
func (p *Paste) cues(c cue) []span {
	if p.isLog() {
		return nil
	}
	return p.spans(c())
}

func (p *Paste) spans(re *regexp.Regexp) []span {
	var found []span
	for _, at := range re.FindAllStringIndex(p.clean, -1) {
		found = append(found, span{at[0], at[1]})
	}
	return found
}

// until ends a span where a pattern first matches in it, if it does.
func (p *Paste) until(s span, re *regexp.Regexp) span {
	if at := re.FindStringIndex(p.clean[s.start:min(s.end, len(p.clean))]); at != nil {
		s.end = s.start + at[0]
	}
	return s
}
