package gather

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dejabug/dejabug/internal/reading/archive"
	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/values/colour"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	// maxGathers bounds the number of visitors, and of timestamps.
	maxGathers = 256
	// fileFactor is how many times larger than an object a plan's file may be.
	// These are JSON, which takes far less memory to parse than YAML.
	fileFactor = 8
)

// A pass is the state of one reading of one source. It is the walk's sink.
type pass struct {
	*Reader
	visit Visit

	gathers map[gatherKey]*Gather
	images  map[string]string // the first folder of each gather image
	tooMany bool
	times   map[string]time.Time // by folder
	// A bundle's texts are kept apart, so that its loose files cannot crowd them out.
	looseTexts, bundledTexts textList
	// strays are the skipped files that belong to no known layout.
	strays skipList
	// unusable is what was wrong with the last loose file.
	unusable *finding.Failure

	// text is the current file, without its byte-order mark and colour codes.
	text      *bufio.Reader
	splitter  splitter
	outline   outline
	parsers   parsers
	logs      logScanner
	feeder    feeder
	prefilter prefilter

	lastName    string
	lastPlace   layout.Place
	lastHeader  header
	lastQueries []int

	lastLog        Log
	lastLogQueries []int
}

func (r *Reader) newPass(visit Visit) *pass {
	return &pass{
		Reader: r, visit: visit,
		gathers: map[gatherKey]*Gather{}, images: map[string]string{}, times: map[string]time.Time{},
		text:     bufio.NewReaderSize(nil, archive.Window),
		splitter: splitter{limit: int(r.limits.Object)},
		logs:     logScanner{oracle: r.oracle, longest: int(r.limits.Line)},
	}
}

// locate remembers its answer, since the walk asks about each file twice.
func (p *pass) locate(name string) layout.Place {
	if name != p.lastName {
		p.lastName, p.lastPlace = name, layout.Locate(name)
	}
	return p.lastPlace
}

// Wants implements archive.Sink. A loose file is always opened: even inside a
// must-gather it may be an archive that holds another.
func (p *pass) Wants(name string) bool {
	at := p.locate(name)
	switch at.Role {
	case layout.Loose, layout.Timestamp:
		return true
	case layout.OnRequest:
		return p.fileQueries(at) != nil && p.gather(at) != nil
	}
	if p.gather(at) == nil {
		return false
	}
	switch at.Role {
	case layout.Objects:
		kind := at.BulkyKind()
		return kind == "" || p.index.byKind[kind] != nil || p.oracle != nil
	case layout.NamedLog:
		return p.logQueries(&at.Log) != nil
	}
	return at.Role == layout.Excerpts
}

// File implements archive.Sink.
func (p *pass) File(name string, r *bufio.Reader) error {
	p.text.Reset(colour.NewReader(withoutByteOrderMark(r)))
	r = p.text
	switch at := p.locate(name); at.Role {
	case layout.Objects:
		return (&objectFile{pass: p, gather: p.gather(at), at: at}).read(r)
	case layout.NamedLog:
		return p.readLog(p.gather(at), at, r)
	case layout.OnRequest:
		return p.readFile(p.gather(at), at, r)
	case layout.Timestamp:
		return p.readTimestamp(at, r)
	case layout.Excerpts:
		return p.readExcerpts(at, r)
	default:
		if p.isNeedless(at.Root) && !at.MayBeResource() {
			return nil // what the end of the pass would decide, at less cost
		}
		return p.readLoose(at, r)
	}
}

// Skip implements archive.Sink.
func (p *pass) Skip(name, why string) {
	at := p.locate(name)
	if at.Kind == "" {
		p.strays.add(finding.Skip{File: name, Why: why})
		return
	}
	g := p.gather(at)
	if g == nil {
		return
	}
	switch at.Role {
	case layout.Objects:
		queries := p.queriesByName(at)
		if queries == nil {
			return
		}
		cover(g.coverage.Objects, queries, Part)
	case layout.NamedLog:
		cover(g.coverage.Logs, p.logQueries(&at.Log), Part)
	case layout.OnRequest:
		cover(g.coverage.Files, p.fileQueries(at), Part)
	}
	g.skip(at.File, why)
}

// extentAt returns how much of its sort a gather has, once a file has been read whole.
func extentAt(at layout.Place) Extent {
	if at.Sampled {
		return Part
	}
	return Whole
}

func withoutByteOrderMark(r *bufio.Reader) *bufio.Reader {
	if first, _ := r.Peek(1); len(first) == 0 || first[0] < 0xef {
		return r // the decoder would only copy
	}
	return bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), archive.Window)
}

func (p *pass) fileQueries(at layout.Place) []int {
	var queries []int
	for i, pattern := range p.index.Files {
		if matches(pattern, at.File) {
			queries = append(queries, i)
		}
	}
	return queries
}

func (p *pass) readFile(g *Gather, at layout.Place, r io.Reader) error {
	limit := fileFactor * p.limits.Object
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return err
	}
	queries := p.fileQueries(at)
	if len(data) > int(limit) {
		g.skip(at.File, fmt.Sprintf("it is larger than %s, the limit", limit))
		cover(g.coverage.Files, queries, Part)
		return nil
	}
	if len(data) == 0 {
		return nil // the command that should have written it failed
	}
	cover(g.coverage.Files, queries, Whole)
	for plan, own := range byPlan(queries, p.index.fileEnds) {
		g.visitors[plan].File(&File{Name: at.File, Data: data}, own)
	}
	return nil
}

// readTimestamp takes the last line that holds a time, or the end of a CI step.
func (p *pass) readTimestamp(at layout.Place, r io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(r, wholeText))
	if err != nil || len(p.times) >= 2*maxGathers {
		return err
	}
	var step struct{ Timestamp int64 }
	if json.Unmarshal(data, &step) == nil && step.Timestamp > 0 {
		p.times[at.Root] = time.Unix(step.Timestamp, 0).UTC()
	}
	for _, line := range slices.Backward(strings.Split(string(data), "\n")) {
		if t := ParseTime(strings.TrimSpace(line)); !t.IsZero() {
			p.times[at.Root] = t
			break
		}
	}
	return nil
}
