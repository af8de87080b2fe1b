// Package colour takes a terminal's colour codes out of text, so that a line reads
// the same whether or not the program that printed it was writing to a screen.
package colour

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strings"
)

// code sets a colour (m), or erases the rest of the line (K), as grep does with each one.
var code = regexp.MustCompile(`\x1b\[[0-9;:]*[mK]`)

// Strip returns text without its colour codes. Text with none costs one quick search.
func Strip(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return code.ReplaceAllString(text, "")
}

// longestCode has room for both colours in 24 bits, and some attributes.
const longestCode = 64

// NewReader returns a reader of r without its colour codes.
func NewReader(r *bufio.Reader) io.Reader { return reader{r} }

type reader struct{ r *bufio.Reader }

func (c reader) Read(p []byte) (int, error) {
	if err := c.skipCodes(); err != nil || len(p) == 0 {
		return 0, err
	}
	text, _ := c.r.Peek(min(len(p), c.r.Buffered()))
	if next := bytes.IndexByte(text[1:], '\x1b'); next >= 0 {
		text = text[:1+next]
	}
	return c.r.Discard(copy(p, text))
}

// skipCodes leaves at least one byte in the buffer, or fails.
func (c reader) skipCodes() error {
	for {
		if first, err := c.r.Peek(1); err != nil || first[0] != '\x1b' {
			return err
		}
		ahead, _ := c.r.Peek(longestCode)
		at := code.FindIndex(ahead)
		if at == nil || at[0] > 0 {
			return nil
		}
		_, _ = c.r.Discard(at[1]) // they are buffered
	}
}
