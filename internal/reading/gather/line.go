package gather

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// reach is how far, in bytes, a line can see on each side.
const reach = 32 << 10

// A Log is the output of one container, or of one service on a host.
type Log = layout.Log

// A Line is one line of a log. It is valid only during the visitor's call, but
// its Log, and what its methods return, may be kept.
type Line struct {
	Log *Log
	// Number counts from 1.
	Number int
	// Text is the whole line, without its ending.
	Text string

	before, after []byte
}

// Time returns the time at the start of the line, or the zero time. The journal
// and klog write no year, so their times are in year 0 until [Dated] mends them.
func (l *Line) Time() time.Time {
	t, _ := CutTime(l.Text)
	return t
}

// Before returns up to n of the lines before this one, in the log's order.
func (l *Line) Before(n int) []string {
	text := l.before
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		previous := bytes.LastIndexByte(text[:start-1], '\n') + 1
		if len(text)-previous > reach {
			break
		}
		start = previous
	}
	var lines []string
	for line := range bytes.Lines(text[start:]) {
		lines = append(lines, string(trimEnd(line)))
	}
	return lines
}

// After returns up to n of the lines that follow, such as a panic's stack.
func (l *Line) After(n int) []string {
	var lines []string
	size := 0
	for line := range bytes.Lines(l.after) {
		if size += len(line); size > reach || len(lines) == n {
			break
		}
		lines = append(lines, string(trimEnd(line)))
	}
	return lines
}

// Unwrapped returns the line, between its neighbours if it may have been wrapped.
// A log's lines have a time, and never are.
func (l *Line) Unwrapped() string {
	if !l.Time().IsZero() {
		return l.Text
	}
	return l.Around(1, 1)
}

// Around returns the line with some of those before and after it.
func (l *Line) Around(before, after int) string {
	return strings.Join(slices.Concat(l.Before(before), []string{l.Text}, l.After(after)), "\n")
}

// Evidence returns the line with its neighbours.
func (l *Line) Evidence() finding.Evidence {
	return finding.Evidence{
		File: l.Log.File, Line: l.Number, Text: l.Text,
		Before: l.Before(neighbours), After: l.After(neighbours),
	}
}
