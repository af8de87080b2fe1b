package paste

import "strings"

// Reports reports whether some words on a line are what a cluster said, and not what
// someone looked for, supposes or wishes for. Lines count from 1.
func (p *Paste) Reports(line int, words string) bool {
	if line > len(p.lines) {
		return true
	}
	p.study()
	start := p.lines[line-1]
	text := p.clean[start:p.lineEnd(line)]
	at := strings.Index(text, words[:min(len(words), 20)])
	if at < 0 {
		at = len(text) / 2
	}
	return !covers(p.hearsay, start+at)
}
