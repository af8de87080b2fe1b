package gather

import (
	"bufio"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
)

// Pasted reads YAML or JSON that was cut out of a file, where it starts at a line.
// It passes over what it cannot parse. There is a visitor for each of the reader's plans.
func (r *Reader) Pasted(file string, line int, text string, visitors ...Visitor) {
	p := r.newPass(func(*Gather) []Visitor { return visitors })
	at := layout.Place{File: file}
	f := objectFile{pass: p, gather: p.gather(at), at: at}
	_ = p.splitter.split(bufio.NewReader(strings.NewReader(text)), func(cut *piece) { // a string cannot fail
		placed := *cut
		placed.offset += line - 1
		f.piece(&placed)
	})
	p.parsers.stop()
	p.end(f.gather, false)
}
