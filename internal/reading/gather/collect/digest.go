package collect

import (
	"bytes"
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// Digest fills in the telling part of a log, from lines of which the first stands
// at a place. A time that has no year is in year 0 until the log is in a snapshot.
func Digest(log cluster.Log, first cluster.Place, lines []string) cluster.Log {
	d := digest{log: log, file: first.File}
	for i, text := range lines {
		d.add(line{[]byte(text), first.Line + i}, 0)
	}
	d.keepTail()
	return d.finish()
}

// A digest reads one log, line by line, in bounded memory.
type digest struct {
	log  cluster.Log
	file string

	kinds map[uint64]*errorKind
	// tail is a ring, and spoken the number of lines that have gone into it. Those are
	// only borrowed, until keepTail.
	tail   [tailLines]entry
	spoken int

	// fatal stands until more than its severity's last words have followed it.
	fatal    entry
	severity severity
	fatalAt  int // in spoken lines
	// failed is the last error. It was fatal if systemd then says that the program has exited.
	failed   entry
	failedAt int
	// stack is the lines after fatal, if that may be a Go panic.
	stack []string
	// traceback is set from the start of Python's until the exception that ends it.
	traceback bool
}

// A line is one of a log, with its number.
type line struct {
	text   []byte
	number int
}

// An entry is a line, with the offset of what the program itself wrote.
type entry struct {
	line
	start int
}

// set copies a line. It reuses the entry's memory, since nearly all that it holds is soon replaced.
func (e *entry) set(l line, start int) {
	e.text, e.number, e.start = append(e.text[:0], l.text[:min(len(l.text), start+longestLine+1)]...), l.number, start
}

func (e *entry) time() time.Time {
	t, _ := gather.CutTime(string(e.text[:min(len(e.text), 64)]))
	return t
}

func (d *digest) quote(e *entry) cluster.Quote {
	text := string(e.text[e.start:])
	if len(text) > longestLine {
		text = text[:strings.LastIndexByte(text, ' ')+1] + "…"
	}
	return cluster.Quote{Place: cluster.Place{File: d.file, Line: e.number}, Text: strings.TrimSpace(text)}
}

// An errorKind is the lines that differ only in names and numbers.
type errorKind struct {
	last  entry
	first time.Time
	count int
}

// add takes a line. The program's own words start at an offset, if that is known.
func (d *digest) add(l line, start int) {
	start = cmp.Or(start, afterTime(l.text))
	message := l.text[start:]
	for n := len(message); n > 0 && (message[n-1] == '\n' || message[n-1] == '\r'); n-- {
		message = message[:n-1] // TrimRight would build a set for every line
	}
	l.text = l.text[:start+len(message)]
	if d.stack != nil && len(d.stack) < stackLines {
		d.stack = append(d.stack, string(message[:min(len(message), longestLine)]))
	}
	s := d.classify(message)
	if s == stackFrame {
		return
	}
	d.tail[d.spoken%tailLines] = entry{l, start}
	d.spoken++
	if s >= failure || tellsOfFailure(message, s) {
		d.count(l, start)
	}
	if s >= failure {
		d.failed.set(l, start)
		d.failedAt = d.spoken
	} else if d.failedAt > 0 && d.spoken-d.failedAt <= parting.lastWords() && hasExited(message) && d.fatalAt < d.failedAt {
		d.fatal.set(d.failed.line, d.failed.start)
		d.severity, d.fatalAt, d.stack = fatal, d.failedAt, nil
	}
	// The first fatal line of a run is the cause, and a later error the more specific.
	if s == parting && d.standing() != fatal || s == fatal && (d.standing() != fatal || d.spoken > d.fatalAt+1) {
		d.fatal.set(l, start)
		d.severity, d.fatalAt, d.stack = s, d.spoken, nil
		if s == fatal {
			d.stack = []string{}
		}
	}
}

// keepTail copies the last lines, before the text that they are in is reused.
func (d *digest) keepTail() {
	for i, borrowed := range d.tail {
		d.tail[i] = entry{}
		d.tail[i].set(borrowed.line, borrowed.start)
	}
}

// classify adds to a line's own severity what the lines before it say.
func (d *digest) classify(message []byte) severity {
	s := severityOf(message)
	switch {
	case bytes.HasPrefix(message, []byte("Traceback (most recent call last)")):
		d.traceback = true
		return stackFrame
	case s != stackFrame && d.traceback:
		d.traceback = false
		return parting
	case d.spoken == d.fatalAt && d.severity > 0 && bytes.HasPrefix(message, []byte("Caused by: ")):
		s, d.severity = d.severity, ordinary // Java gives the innermost exception last
	}
	return s
}

// standing returns the severity of the fatal line, unless the program outlived it.
func (d *digest) standing() severity {
	if d.spoken-d.fatalAt > d.severity.lastWords() {
		return ordinary
	}
	return d.severity
}

func (d *digest) count(l line, start int) {
	key := shapeOf(l.text[start:min(len(l.text), start+longestLine)])
	kind := d.kinds[key]
	if kind == nil {
		if d.kinds == nil {
			d.kinds = map[uint64]*errorKind{}
		} else if len(d.kinds) == countedKinds {
			d.keepKinds(countedKinds / 2)
		}
		kind = &errorKind{}
		d.kinds[key] = kind
	}
	kind.last.set(l, start)
	if kind.count++; kind.count == 1 {
		kind.first = kind.last.time()
	}
}

// keepKinds keeps the newest kinds of error, and twice as many of the most repeated.
func (d *digest) keepKinds(n int) {
	if len(d.kinds) <= n {
		return
	}
	keys := slices.SortedFunc(maps.Keys(d.kinds), func(a, b uint64) int {
		return d.kinds[b].last.number - d.kinds[a].last.number
	})
	slices.SortStableFunc(keys[n/3:], func(a, b uint64) int { return d.kinds[b].count - d.kinds[a].count })
	for _, key := range keys[n:] {
		delete(d.kinds, key)
	}
}

func (d *digest) finish() cluster.Log {
	log := d.log
	if d.standing() != ordinary {
		log.Fatal = d.quote(&d.fatal)
		_, log.Frame, _ = readPanic(log.Fatal.Text, func() []string { return d.stack })
	}
	d.keepKinds(heldKinds)
	for _, kind := range d.kinds {
		log.Errors = append(log.Errors, cluster.Repeated{
			Quote: d.quote(&kind.last), Count: kind.count, First: kind.first, Last: kind.last.time(),
		})
	}
	slices.SortFunc(log.Errors, func(a, b cluster.Repeated) int { return a.Line - b.Line })
	for i := max(d.spoken-tailLines, 0); i < d.spoken; i++ {
		e := &d.tail[i%tailLines]
		log.Tail, log.Ended = append(log.Tail, d.quote(e)), cmp.Or(e.time(), log.Ended)
	}
	return log
}

// afterTime returns the length of the time that the runtime put before a line.
func afterTime(text []byte) int {
	const shortest = len("2006-01-02T15:04:05Z")
	if len(text) < shortest || text[4] != '-' || text[10] != 'T' || text[13] != ':' {
		return 0
	}
	end := shortest - 1
	for end < len(text) && text[end] > ' ' {
		end++
	}
	if end < len(text) && (text[end] == ' ' || text[end] == '\t') {
		end++
	}
	// A node's own files also give the stream, and whether the line is full or partial.
	if rest := text[end:]; len(rest) >= 9 && (string(rest[:7]) == "stderr " || string(rest[:7]) == "stdout ") && rest[8] == ' ' {
		end += 9
	}
	return end
}

// shapeOf returns the same number for messages that differ only in their numbers,
// and in the names that have a digit or end as a generated one does. Its loop
// is kept apart to have the registers to itself.
//
//go:noinline
func shapeOf(message []byte) uint64 {
	const prime = 1099511628211
	var shape, word uint64
	var classes byte
	for _, c := range message {
		if class := byteClasses[c]; class != 0 {
			word, classes = bits.RotateLeft64(word, 7)^uint64(c), classes|class
			continue
		}
		if classes&(digit|vowel) == vowel {
			shape = (shape ^ word) * prime
		}
		word, classes = 0, 0
	}
	if classes&(digit|vowel) == vowel {
		shape = (shape ^ word) * prime
	}
	return shape
}

// The classes of byte in a word. Kubernetes generates suffixes without vowels.
const (
	consonant = 1 << iota
	vowel
	digit
)

var byteClasses = func() (classes [256]byte) {
	for class, members := range map[byte]string{consonant: "bcdfghjklmnpqrstvwxz", vowel: "aeiouy", digit: "0123456789"} {
		for _, c := range []byte(members + strings.ToUpper(members)) {
			classes[c] = class
		}
	}
	return classes
}()
