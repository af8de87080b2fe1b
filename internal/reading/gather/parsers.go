package gather

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// What may be with the parsers at once. Parsing takes up to 60 times an object's
// size, so one that is larger than this has them to itself.
const (
	parsingBytes  = 512 << 10
	parsingPieces = 128
	parserCount   = 2
)

// parsers parse the pieces that have no outline, on other goroutines, to use the time
// that the inflater leaves over. Each result is handed back on the pass's goroutine,
// in order.
type parsers struct {
	queue []*parsing
	bytes int
	jobs  chan *parsing
}

type parsing struct {
	piece
	then func(*piece, []*yaml.Node, error)

	done chan struct{}
	docs []*yaml.Node
	err  error
}

// start parses a copy of p. then is called during this or a later call.
func (ps *parsers) start(p *piece, then func(*piece, []*yaml.Node, error)) {
	ps.collect(parsingBytes-len(p.text), parsingPieces-1)
	job := &parsing{piece: *p, then: then, done: make(chan struct{})}
	job.text, job.list = bytes.Clone(p.text), bytes.Clone(p.list[:min(len(p.list), longestListStart+1)])
	ps.queue, ps.bytes = append(ps.queue, job), ps.bytes+len(job.text)
	if ps.jobs == nil {
		// A goroutine for each piece would have to grow its stack each time.
		ps.jobs = make(chan *parsing, parsingPieces)
		for range parserCount {
			go work(ps.jobs)
		}
	}
	ps.jobs <- job
}

func work(jobs <-chan *parsing) {
	for job := range jobs {
		job.docs, job.err = job.parse()
		close(job.done)
	}
}

// stop hands back every result, and ends the goroutines.
func (ps *parsers) stop() {
	if ps.wait(); ps.jobs != nil {
		close(ps.jobs)
	}
}

// wait hands back every result.
func (ps *parsers) wait() { ps.collect(0, 0) }

// collect hands back the results that are ready, and waits for more until no more
// than so many bytes and pieces are left.
func (ps *parsers) collect(size, pieces int) {
	for len(ps.queue) > 0 {
		job := ps.queue[0]
		if ps.bytes <= size && len(ps.queue) <= pieces && !job.isDone() {
			return
		}
		<-job.done
		ps.queue[0] = nil
		ps.queue, ps.bytes = ps.queue[1:], ps.bytes-len(job.text)
		job.then(&job.piece, job.docs, job.err)
	}
}

func (p *parsing) isDone() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
