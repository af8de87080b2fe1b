package gather

import "github.com/dejabug/dejabug/internal/values/finding"

// wholeText is the size up to which a loose file is kept whole. A larger one is
// taken for a log.
const wholeText = 1 << 20

// A Text is a file of prose, terminal output or log lines. Of a large log, it has
// only the excerpts that a plan asks for, with an empty line for each gap.
type Text struct {
	// File is relative to the gather's root.
	File string
	Body string
	// lines has the number in the file of each line of a body of excerpts.
	lines []int
	life  lifetime
}

// FileLine returns the number in the file of a line of the body. Both count from 1.
func (t *Text) FileLine(line int) int {
	if line < 1 || line > len(t.lines) {
		return line
	}
	return t.lines[line-1]
}

func (p *pass) textsOf(kind finding.Input) *textList {
	if kind.Provides().HostLogs {
		return &p.bundledTexts
	}
	return &p.looseTexts
}
