package gather

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

// block is how much of a log is searched at a time. It fits the second-level cache.
const block = 256 << 10

// A logScanner finds the lines of a log that hold a literal. It keeps its buffers
// from one log to the next.
type logScanner struct {
	oracle  *oracle
	longest int

	list     *searchList
	buf      []byte // after a scan, it holds the end of the log
	matches  []literal.Match
	queries  []int
	squeezer squeezer
	// readers are shown all of the log that is being scanned.
	readers []LogReader
}

// A lineFunc receives a line, and the ascending indexes of the queries that want it.
type lineFunc func(l *Line, queries []int)

// scan reads a log for a list's active queries. cut is set if a line was too long.
func (s *logScanner) scan(r io.Reader, log *Log, list *searchList, active []bool, found lineFunc) (cut bool, err error) {
	s.list = list
	cutter := &lineCutter{r: r, longest: s.longest}
	search := (*logScanner).search
	if s.oracle != nil {
		search = s.oracle.search
	}
	line := Line{Log: log, Number: 1}
	buf, start := s.buf[:0], 0
	for err == nil {
		buf, err = fill(cutter, buf)
		// A line waits until what follows it has been read too.
		end := len(buf)
		if err == nil {
			end = bytes.LastIndexByte(buf[:max(end-reach-1, 0)], '\n') + 1
		}
		if end > start {
			if slices.Contains(active, true) {
				search(s, &line, buf, start, end, active, found)
			}
			for _, reader := range s.readers {
				reader.Lines(buf[start:end])
			}
			done := max(end-reach-1, 0)
			buf, start = buf[:copy(buf, buf[done:])], end-done
		}
	}
	s.buf = buf
	return cutter.cut, ignoreEOF(err)
}

// fill appends a block to buf, or what there is before an error.
func fill(r io.Reader, buf []byte) (_ []byte, err error) {
	buf = slices.Grow(buf, block)
	for end := len(buf) + block; len(buf) < end && err == nil; {
		var n int
		n, err = r.Read(buf[len(buf):end])
		buf = buf[:len(buf)+n]
	}
	return buf, err
}

// search handles the whole lines in buf[start:end], and moves line past them.
func (s *logScanner) search(line *Line, buf []byte, start, end int, active []bool, found lineFunc) {
	text := buf[start:end]
	if s.list.squeezed {
		s.matches = s.squeezer.search(s.matches[:0], s.list, buf, start, end)
	} else {
		s.matches = s.list.Append(s.matches[:0], text)
	}
	counted := 0
	for rest := s.matches; len(rest) > 0; {
		from := bytes.LastIndexByte(text[:rest[0].Start], '\n') + 1
		to := len(text)
		if i := bytes.IndexByte(text[rest[0].Start:], '\n'); i >= 0 {
			to = rest[0].Start + i + 1
		}
		s.queries = s.queries[:0]
		for ; len(rest) > 0 && rest[0].Start < to; rest = rest[1:] {
			for _, q := range s.list.wantedBy[rest[0].Index] {
				if active[q] {
					s.queries = append(s.queries, q)
				}
			}
		}
		if len(s.queries) > 0 {
			line.Number += bytes.Count(text[counted:from], newline)
			counted = from
			slices.Sort(s.queries)
			found(line.at(buf, start+from, start+to), slices.Compact(s.queries))
		}
	}
	line.Number += bytes.Count(text[counted:], newline)
}

func (l *Line) at(buf []byte, from, to int) *Line {
	l.before, l.Text, l.after = buf[:from], string(trimEnd(buf[from:to])), buf[to:]
	return l
}

// A lineCutter drops the part of each line that is over a limit.
type lineCutter struct {
	r       io.Reader
	longest int
	run     int // the length so far of the unfinished line
	cut     bool
}

func (c *lineCutter) Read(p []byte) (n int, err error) {
	// In a read no longer than the limit, only the first line can be over it.
	p = p[:min(len(p), max(c.longest, 1))]
	for n == 0 && err == nil {
		n, err = c.r.Read(p)
		first := bytes.IndexByte(p[:n], '\n')
		if first < 0 {
			first = n
		}
		if keep := c.longest - c.run; first > keep {
			n = keep + copy(p[keep:], p[first:n])
			c.cut = true
		}
		if last := bytes.LastIndexByte(p[:n], '\n'); last >= 0 {
			c.run = n - last - 1
		} else {
			c.run += n
		}
	}
	return n, err
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// readLog gives the visitors the lines that they want from a must-gather's log.
func (p *pass) readLog(g *Gather, at layout.Place, r io.Reader) error {
	queries := p.logQueries(&at.Log)
	active := make([]bool, len(p.index.Logs))
	var whole []int
	for _, q := range queries {
		if active[q] = !p.index.Logs[q].Whole; !active[q] {
			whole = append(whole, q)
		}
	}
	slices.Sort(whole)
	for plan := range byPlan(whole, p.index.logEnds) {
		p.logs.readers = append(p.logs.readers, fedReader{&p.feeder, g.visitors[plan].(LogVisitor).Log(&at.Log)})
	}
	cut, err := p.logs.scan(r, &at.Log, &p.index.literals, active, func(l *Line, queries []int) {
		for plan, own := range byPlan(queries, p.index.logEnds) {
			g.visitors[plan].Line(l, own)
		}
	})
	for _, reader := range p.logs.readers {
		reader.End()
	}
	if p.logs.readers = nil; cut {
		p.noteCut(g, at)
	}
	cover(g.coverage.Logs, queries, extentAt(at))
	return err
}

func (p *pass) noteCut(g *Gather, at layout.Place) {
	g.skip(at.File, fmt.Sprintf("the rest of a line longer than %s, the limit", p.limits.Line))
}

// logQueries remembers its answer, as locate does. The result is shared.
func (p *pass) logQueries(l *Log) []int {
	if *l != p.lastLog {
		p.lastLog, p.lastLogQueries = *l, nil
		for _, same := range p.index.logPlaces {
			if p.index.Logs[same[0]].selects(l) {
				p.lastLogQueries = append(p.lastLogQueries, same...)
			}
		}
	}
	return p.lastLogQueries
}
