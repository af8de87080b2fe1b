package paste

import (
	"strconv"
	"strings"
	"time"
)

// Reporters paste a healthy node's log after a broken one's, for comparison. So a
// line further down ends a trouble only if nothing shows it to be older or another's.

// An origin is what a log entry says of itself. Any part may be unknown.
type origin struct {
	// at is the time with no year, since most logs give none.
	at time.Time
	// age is that of an event.
	age time.Duration
	// subject is the host that logged it, or the node or operator that it is about.
	subject string
}

var (
	stamp = lazily(`(?:\b[IWEF]|\b\d{4}[-/])(\d\d)[-/]?(\d\d)[T ](\d\d:\d\d:\d\d)|` +
		`\b([A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d)[.\d]* (?:([\w.-]+) [\w./()-]+(?:\\?\[\d+\\?\])?:)?`)
	eventAge = lazily(`\b((?:\d+[smhd])+) +(?:Normal|Warning) |\b(?:Normal|Warning) +\w+ +((?:\d+[smhd])+)\b`)
	agePart  = lazily(`(\d+)([smhd])`)
	about    = lazily(`\b(?:clusteroperator|node)/([\w.-]+)`)
)

// originOf reads the entry that holds an offset: its line or, if it was wrapped, its first.
// A prefix comes last, since CI stamps a line when it prints it.
func (p *Paste) originOf(offset int) origin {
	line, first := p.Line(offset), p.Line(p.passageStart(offset))
	bare := func(line int) string { return p.clean[p.lines[line-1]:p.lineEnd(line)] }
	for _, text := range []string{bare(line), bare(first), p.original[line-1], p.original[first-1]} {
		if o := readOrigin(text); o != (origin{}) {
			return o
		}
	}
	return origin{}
}

func readOrigin(line string) (o origin) {
	line = line[:min(len(line), reach)]
	switch m := stamp().FindStringSubmatch(line); {
	case m != nil && m[4] != "":
		o.at, _ = time.Parse(time.Stamp, m[4]) // what is no date leaves it unknown
		o.subject = m[5]
	case m != nil:
		o.at, _ = time.Parse("0102 15:04:05", m[1]+m[2]+" "+m[3])
	}
	if m := about().FindStringSubmatch(line); m != nil {
		o.subject = m[1]
	}
	if m := eventAge().FindStringSubmatch(line); m != nil {
		for _, part := range agePart().FindAllStringSubmatch(m[1]+m[2], -1) {
			n, _ := strconv.Atoi(part[1])
			o.age += time.Duration(n) * units[part[2]]
		}
	}
	return o
}

var units = map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour}

func (o origin) olderThan(other origin) bool {
	if o.at.IsZero() || other.at.IsZero() {
		return other.age > 0 && o.age > other.age
	}
	// Of two dates over half a year apart, the later is last year's.
	const halfYear = 183 * 24 * time.Hour
	gap := other.at.Sub(o.at)
	return gap > 0 && gap < halfYear || gap < -halfYear
}

// Follows reports whether the entry at an offset can be the sequel of one before it.
// It cannot if it is older, or if the two name different hosts, nodes or operators.
func (p *Paste) Follows(later, earlier int) bool {
	a, b := p.originOf(earlier), p.originOf(later)
	return later > earlier && !b.olderThan(a) && (a.subject == "" || b.subject == "" || a.subject == b.subject)
}

// SameOutput reports whether the text at two offsets may come from one log. It does not
// where two different commands printed it, unless they only differ in their flags.
func (p *Paste) SameOutput(a, b int) bool {
	p.study()
	first, ok := covering(p.outputs, a)
	second, _ := covering(p.outputs, b)
	return !ok || first.asked == second.asked
}

// operands returns the words of a command up to any pipe, without its flags.
func operands(command string) string {
	command, _, _ = strings.Cut(command, "|")
	var words []string
	for word := range strings.FieldsSeq(command) {
		if !strings.HasPrefix(word, "-") {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
