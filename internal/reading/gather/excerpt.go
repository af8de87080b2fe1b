package gather

import (
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

// One query keeps this many excerpts of a log, or fewer if they are large.
const (
	excerptsPerQuery = 10
	bytesPerQuery    = 64 << 10
)

// maxRefusals is how often in a log a query may refuse a line's neighbours before each
// refusal also skips that many lines. Testing them all would read each neighbour again
// for every line near it.
const maxRefusals = 1000

// fieldLines is the context of a line that has no time. It may be part of an
// object, in which only the fields around a message say whether all is well.
const fieldLines = 8

// An excerpt is a line that a query accepted, among its neighbours.
type excerpt struct {
	first int // the number of lines[0]
	lines []string
	size  int
	at    time.Time
	lasts time.Duration
}

// readExcerpts makes a text of the lines that the plans want from a log.
func (p *pass) readExcerpts(at layout.Place, r io.Reader) error {
	var whole original
	if at.Role == layout.Loose {
		r = io.TeeReader(r, &whole)
	}
	wanted := p.index.Excerpts
	kept := make([][]excerpt, len(wanted))
	refusals, resume := make([]int, len(wanted)), make([]int, len(wanted))
	active := make([]bool, len(wanted))
	for q := range wanted {
		active[q] = !wanted[q].Sequel
	}
	end := newEndingReader(at)
	p.logs.readers = []LogReader{end}
	cut, err := p.logs.scan(r, &Log{File: at.File}, p.index.excerpted(), active, func(l *Line, queries []int) {
		for _, q := range queries {
			if l.Number < resume[q] || !wanted[q].Accepts(l) {
				continue
			}
			if wanted[q].AcceptsNeighbours == nil || wanted[q].AcceptsNeighbours(l) {
				kept[q] = wanted[q].newest(append(kept[q], wanted[q].excerpt(l)))
				if q+1 < len(wanted) {
					active[q+1] = true // It may be a sequel.
				}
			} else if refusals[q]++; refusals[q] > maxRefusals {
				resume[q] = l.Number + wanted[q].Before + wanted[q].After
			}
		}
	})
	// A bundle holds a host's whole history, whereas a loose log was chosen for what it shows.
	var life lifetime
	if at.Kind.Provides().HostLogs {
		life = dropExpired(kept, lastTime(string(p.logs.buf)))
	}
	text := joinExcerpts(at.File, kept)
	text.life, text.Original = life, whole.text.String()
	text.Ending, p.logs.readers = end.ending(), nil
	p.textsOf(at.Kind).add(at.Root, text)
	if cut {
		p.noteCut(p.gather(at), at)
	}
	return err
}

func (q *ExcerptQuery) excerpt(l *Line) excerpt {
	at, least := l.Time(), neighbours
	if at.IsZero() {
		least = fieldLines
	}
	before := l.Before(max(q.Before, least))
	e := excerpt{first: l.Number - len(before), at: at, lasts: q.Within}
	e.lines = slices.Concat(before, []string{shortened(l.Text, q.Literals)}, l.After(max(q.After, least)))
	for _, line := range e.lines {
		e.size += len(line)
	}
	return e
}

// shortened returns what is within reach of one of the literals, on a very long line.
// It goes by their longest words, since the spaces may differ.
func shortened(line string, literals []string) string {
	if len(line) <= 2*reach {
		return line
	}
	lower, at := literal.Lower(line), 0
	for _, l := range literals {
		word := slices.MaxFunc(strings.Split(l, " "), func(a, b string) int { return len(a) - len(b) })
		at = max(at, strings.Index(lower, literal.Lower(word)))
	}
	return strings.Clone(line[max(at-reach, 0):min(at+reach, len(line))])
}

// newest returns as many of the last excerpts as the query may keep.
func (q *ExcerptQuery) newest(all []excerpt) []excerpt {
	size := 0
	for i, e := range slices.Backward(all) {
		n := len(all) - i
		if size += e.size; n > max(q.Count, 1) && (n > excerptsPerQuery || size > bytesPerQuery) {
			return slices.Delete(all, 0, i+1)
		}
	}
	return all
}

// joinExcerpts lets the queries take turns, newest first, so that one which fills
// the text does not shut out another.
func joinExcerpts(file string, kept [][]excerpt) Text {
	lines, size := map[int]string{}, 0
	for round := 1; len(kept) > 0; round++ {
		kept = slices.DeleteFunc(kept, func(all []excerpt) bool { return len(all) < round })
		for _, all := range kept {
			e := all[len(all)-round]
			for i := 0; i < len(e.lines) && size < wholeText; i++ {
				size += len(e.lines[i]) - len(lines[e.first+i])
				lines[e.first+i] = e.lines[i]
			}
		}
	}
	text := Text{File: file}
	var body strings.Builder
	for _, n := range slices.Sorted(maps.Keys(lines)) {
		if _, adjacent := lines[n-1]; !adjacent && text.lines != nil {
			body.WriteString("\n")
			text.lines = append(text.lines, n-1)
		}
		body.WriteString(lines[n] + "\n")
		text.lines = append(text.lines, n)
	}
	text.Body = body.String()
	return text
}
