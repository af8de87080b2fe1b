package installtext

import (
	"strings"
	"time"
)

// A program's line is past once it has gone on for this long, and for this many lines.
const (
	pastTime  = 10 * time.Minute
	pastLines = 100
)

// Present returns a text with empty lines in place of what has ended: the installer's
// earlier runs and stages, and what a program logged long before its journal ends. If
// the text is excerpts, ending is the last lines of their file.
func Present(text, ending string) string {
	doc := parse(Text{Body: text})
	past := map[int]bool{}
	r, ends := lastRun(doc), endsOf(doc)
	if ending != "" {
		r, ends = nil, endsOf(parse(Text{Body: ending}))
	}
	for i := range doc.lines {
		l := &doc.lines[i]
		end := ends[speaker{l.host, l.program}]
		if r != nil && r.isPast(l) || !l.at.IsZero() && end.outlasts(l, ending != "") {
			for n := l.Line; n <= l.last; n++ {
				past[n] = true
			}
		}
	}
	if len(past) == 0 {
		return text
	}
	var present strings.Builder
	n := 0
	for l := range strings.Lines(text) {
		if n++; past[n] {
			l = "\n"
		}
		present.WriteString(l)
	}
	return present.String()
}

type speaker struct{ host, program string }

// An end is how a program's lines end: the time of the last, and the numbers of all.
type end struct {
	at    time.Time
	lines []int
}

// outlasts reports whether the program went on long after one of its lines.
func (e end) outlasts(l *line, elsewhere bool) bool {
	n := len(e.lines) - pastLines
	return n >= 0 && e.at.Sub(l.at) > pastTime && (elsewhere || l.Line < e.lines[n])
}

// endsOf leaves out systemd, which says each thing once.
func endsOf(doc *document) map[speaker]end {
	ends := map[speaker]end{}
	for _, l := range doc.lines {
		if who := (speaker{l.host, l.program}); !l.at.IsZero() && l.program != "systemd" {
			ends[who] = end{l.at, append(ends[who].lines, l.Line)}
		}
	}
	return ends
}
