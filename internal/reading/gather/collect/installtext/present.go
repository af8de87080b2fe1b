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
// earlier runs and stages, the obstacles that a journal got past, and whatever a program
// logged long before its journal ends. If the text is excerpts, ending is the last lines
// of their file.
func Present(text, ending string) string {
	doc := parse(Text{Body: text})
	hosts := journals{}
	hosts.read(doc)
	r, ends, overcome := lastRun(doc), endsOf(doc), hosts.overcome()
	if ending != "" {
		r, ends = nil, endsOf(parse(Text{Body: ending}))
	}
	return doc.blank(text, func(l *line) bool {
		return overcome[l] || r != nil && r.isPast(l) || !l.at.IsZero() && ends[speaker{l.host, l.program}].outlasts(l, ending != "")
	})
}

// WithoutInstaller returns a text with empty lines in place of the installer's, so that
// no other reader takes them for some pod's log.
func WithoutInstaller(text string) string {
	doc := parse(Text{Body: text})
	r := lastRun(doc)
	return doc.blank(text, func(l *line) bool { return r != nil && r.output[l] })
}

// blank empties some messages of the document's text, so that the others keep their numbers.
func (d *document) blank(text string, unwanted func(*line) bool) string {
	gone := map[int]bool{}
	for i := range d.lines {
		if l := &d.lines[i]; unwanted(l) {
			for n := l.Line; n <= l.last; n++ {
				gone[n] = true
			}
		}
	}
	if len(gone) == 0 {
		return text
	}
	var rest strings.Builder
	n := 0
	for l := range strings.Lines(text) {
		if n++; gone[n] {
			l = "\n"
		}
		rest.WriteString(l)
	}
	return rest.String()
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
