package paste

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
)

// newCue joins patterns that ignore case and allow for a wrap anywhere in their words.
//
// A cue is a turn of phrase by which a reporter frames a message. Products seldom
// write that way, so a cue is sought without knowing which lines are prose.
func newCue(sources ...string) pattern { return wrappable(`(?im)` + strings.Join(sources, "|")) }

// wrappable returns a pattern whose words may be broken by a wrap, and whose spaces
// stand for any white space.
func wrappable(source string) pattern {
	pat := newPattern(source)
	pat.compiled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(allowWraps(mustParse(source)).String()) })
	return pat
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
func (p *Paste) cues(cue pattern) []span {
	if p.isLog() {
		return nil
	}
	return p.spans(cue)
}
