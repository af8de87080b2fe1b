package gather

import (
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	// wholeText is the size up to which a loose file is its own body. A larger one
	// is taken for a log.
	wholeText = 1 << 20
	// maxOriginals is the room for such files beside their excerpts, in a whole source.
	maxOriginals = 16 << 20
)

// A Text is a file of prose, terminal output or log lines. Of a large log, it has
// only the excerpts that a plan asks for, with an empty line for each gap.
type Text struct {
	// File is relative to the gather's root.
	File string
	Body string
	// Original is all of a loose file, even if its body is excerpts. It is empty
	// for a log of a bundle, and where there was no room.
	Original string
	// Ending is set if the body is excerpts.
	Ending Ending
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

// An original is a copy of what is written to it, or nothing once that is too much.
type original struct {
	text strings.Builder
	size int
}

func (o *original) Write(data []byte) (int, error) {
	if o.size += len(data); o.size > maxOriginals {
		o.text.Reset()
		return len(data), nil
	}
	return o.text.Write(data)
}

func (p *pass) textsOf(kind finding.Input) *textList {
	if kind.Provides().HostLogs {
		return &p.bundledTexts
	}
	return &p.looseTexts
}
