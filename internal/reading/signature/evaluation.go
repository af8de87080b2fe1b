package signature

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// An Evaluation collects what one gather holds for a catalogue's checks. It is
// the gather.Visitor for the catalogue's Plan.
type Evaluation struct {
	catalogue *Catalogue
	tallies   map[*check]*tally
	failures  map[*Signature]error
	countedBy map[*Signature][]string
	// shown holds the signatures for which the source had anything. No other can be found.
	shown map[*entry]bool
	// coverage is each signature's share, by id.
	coverage map[string]gather.Coverage
}

// A tally is what has been seen for one check.
type tally struct {
	extent gather.Extent
	// samples are kept apart where times cannot be compared yet. See era.
	samples [3]sample
	census  census
	lines   int
	first   [3]time.Time
	// abridged is set where the data is a snapshot that may have left matches out.
	abridged bool
	// population is the objects that a check with same has looked at.
	population map[string]bool
	// nearest is kept only for a signature that is being explained.
	nearest miss
}

// How many hits a tally keeps, unless its check counts further.
const (
	keptLines   = 4
	keptObjects = maxCount
)

// NewEvaluation starts on a gather.
func (c *Catalogue) NewEvaluation() *Evaluation {
	return &Evaluation{
		catalogue: c, tallies: map[*check]*tally{}, failures: map[*Signature]error{}, countedBy: map[*Signature][]string{},
		shown: map[*entry]bool{}, coverage: map[string]gather.Coverage{},
	}
}

func (e *Evaluation) tally(c *check) *tally {
	if e.tallies[c] == nil {
		e.tallies[c] = &tally{population: map[string]bool{}, census: census{entries: map[censusKey]censusEntry{}}}
	}
	return e.tallies[c]
}

// era sorts a time into those with a year, and those without from either half of
// one. A journal's January may come before or after its December.
func era(t time.Time) int {
	if t.Year() != 0 {
		return 0
	}
	return 1 + int(t.Month()-1)/6
}

// Line takes a log line.
func (e *Evaluation) Line(l *gather.Line, queries []int) {
	m := newMessage(l.Text)
	for _, c := range e.selected(e.catalogue.plan.logs, queries) {
		if c.Log != nil && c.Log.Previous != nil && *c.Log.Previous != l.Log.Previous {
			continue
		}
		found := c.find(m, 1)
		if found == nil || c.Then != nil &&
			!newMessage(l.Around(0, followingLines)).hasAll(c.Then, found[0].Captures) {
			if e.explains(c) {
				e.tally(c).note(c.missInLine(l, m))
			}
			continue
		}
		t, at, size := e.tally(c), l.Time(), max(c.Count, keptLines)
		t.lines++
		t.first[era(at)] = gather.Earliest(t.first[era(at)], at)
		h := &hit{about: loggedBy(l), at: at, captures: merged(logCaptures(l), found[0].Captures)}
		e.count(c, "", h)
		if sample := &t.samples[era(at)]; sample.admits(at, size) {
			// previous.log and previous.insecure.log are copies of each other.
			h.object = path.Dir(l.Log.File) + "/" + l.Log.Unit + l.Log.Node + strconv.FormatBool(l.Log.Previous) + ":" + strconv.Itoa(l.Number)
			h.evidence = trimmed(l.Evidence(), m.literal(c.Text...))
			sample.add(h, size)
		}
	}
}

func loggedBy(l *gather.Line) cluster.Ref {
	if l.Log.Unit != "" {
		return cluster.Ref{Kind: "Node", Name: logCaptures(l)["node"]}
	}
	return cluster.Ref{Kind: "Pod", Namespace: l.Log.Namespace, Name: l.Log.Pod}
}

func logCaptures(l *gather.Line) map[string]string {
	if l.Log.Unit == "" {
		return map[string]string{"namespace": l.Log.Namespace, "pod": l.Log.Pod, "container": l.Log.Container}
	}
	host := ""
	if at, rest := gather.CutTime(l.Text); !at.IsZero() {
		host, _, _ = strings.Cut(rest, " ")
	}
	return map[string]string{"unit": l.Log.Unit, "node": cmp.Or(l.Log.Node, host)}
}

// A subject is an object, an alert or a report of etcd's.
type subject struct {
	id, kind, namespace, name string
	// fields is a plain value, or a *gather.Object. Read it with valueAt or items.
	fields any
	locate func(literal *string, path []any) finding.Evidence
	// abridged is set for one from a snapshot, which has only some of its fields.
	abridged bool
}

// Object takes an object.
func (e *Evaluation) Object(o *gather.Object, queries []int) {
	s := subject{id: o.ID(), kind: o.Kind, namespace: o.Namespace, name: o.Name, fields: o}
	s.locate = func(literal *string, path []any) finding.Evidence {
		if literal != nil {
			if evidence, ok := o.Find(*literal, path...); ok {
				return evidence
			}
		}
		if len(path) == 0 {
			return o.At("metadata", "name") // which says more than its first line
		}
		return o.At(path...)
	}
	for _, c := range e.selected(e.catalogue.plan.objects, queries) {
		e.examine(c, s)
	}
}

// File takes Prometheus's alerts, or one of etcd's reports.
func (e *Evaluation) File(f *gather.File, queries []int) {
	var content any
	if json.Unmarshal(f.Data, &content) != nil {
		return // a gather that could not reach the service leaves its error here
	}
	subjects := []subject{{id: f.Name, name: f.Name, fields: content}}
	if slices.Contains(alertFiles, f.Name) {
		subjects = nil
		for _, where := range [][]string{{"data", "alerts"}, {"data", "groups", "rules", "alerts"}} {
			for _, alert := range items(content, where) {
				labels := valueAt(alert, "labels")
				subjects = append(subjects, subject{id: fmt.Sprint(labels), name: stringAt(labels, "alertname"), fields: alert})
			}
		}
	}
	for _, c := range e.selected(e.catalogue.plan.files, queries) {
		e.tally(c).extent = gather.Whole
		for _, s := range subjects {
			s.locate = func(_ *string, path []any) finding.Evidence { return locateInFile(f, s, path) }
			e.examine(c, s)
		}
	}
}

func locateInFile(f *gather.File, s subject, path []any) finding.Evidence {
	value := valueBelow(s.fields, path)
	if s.name != f.Name {
		text := s.name + " is firing: " + strings.ReplaceAll(flatten(value), "\n", " ")
		return finding.Evidence{File: f.Name, Line: f.Line(`"` + s.name + `"`), Text: text}
	}
	text, _ := json.Marshal(value) // it came from JSON
	return finding.Evidence{File: f.Name, Line: 1, Text: string(text)}
}

// End takes what the gather turned out to hold.
func (e *Evaluation) End(coverage gather.Coverage) {
	objects, logs := slices.Clone(coverage.Objects), slices.Clone(coverage.Logs)
	for _, s := range e.catalogue.all {
		nObjects, nLogs := len(s.Plan.Objects), len(s.Plan.Logs)
		e.coverage[s.ID] = gather.Coverage{Objects: objects[:nObjects], Logs: logs[:nLogs]}
		objects, logs = objects[nObjects:], logs[nLogs:]
	}
}

// noteCoverage tells a signature's tallies how much of their data there was.
func (e *Evaluation) noteCoverage(s *Signature) {
	note := func(owners []*check, extents []gather.Extent) {
		for i, extent := range extents {
			t := e.tally(owners[i])
			t.extent = max(t.extent, extent)
		}
	}
	note(s.plan.objects, e.coverage[s.ID].Objects)
	note(s.plan.logs, e.coverage[s.ID].Logs)
}
