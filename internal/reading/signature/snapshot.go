package signature

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// This file shows a snapshot to an Evaluation, in place of the source that it came
// from. A snapshot has only some objects, some of their fields and a few lines of
// their logs. So it can make a check true, but false only where it has all that the
// check reads. Any other check stays unknown.

// evaluateSnapshot returns what a snapshot holds for the catalogue's checks.
func (c *Catalogue) evaluateSnapshot(s *cluster.Snapshot) *Evaluation {
	e := c.NewEvaluation()
	subjects := subjectsOf(s)
	for _, signature := range c.All() {
		for _, ch := range signature.Checks {
			t := e.tally(ch)
			t.abridged = true
			switch {
			case ch.partner != nil && len(e.tally(ch.partner).census.entries) == 0 && e.tally(ch.partner).extent != gather.Whole:
				// What would narrow it down is missing.
			case ch.readsLogs():
				e.searchLogs(ch, s)
			case ch.target != nil:
				e.searchSubjects(ch, s, subjects)
			}
		}
	}
	return e
}

// keptWhole are the kinds of which a snapshot has every condition.
var keptWhole = []string{"ClusterOperator", "MachineConfigPool"}

func (e *Evaluation) searchSubjects(c *check, s *cluster.Snapshot, subjects map[string][]subject) {
	t := e.tally(c)
	lacks := func(kind string) bool { return !s.ListsAll(kind, "") }
	t.abridged = c.target.kinds == nil || slices.ContainsFunc(c.target.kinds, lacks)
	isPartly := func(kind string) bool { return !slices.Contains(keptWhole, kind) }
	if c.Condition != nil && c.partner == nil && !t.abridged && !slices.ContainsFunc(c.target.kinds, isPartly) {
		t.extent = gather.Whole
	}
	for _, kind := range c.target.kinds {
		for _, subject := range subjects[kind] {
			if selects(c.target.namespace, subject.namespace) {
				e.examine(c, subject)
			}
		}
	}
}

// canJudge reports whether an item of a snapshot's object has all that c could hold
// against it. If it may also lack what c seeks, c is no longer false for want of a match.
func (t *tally) canJudge(c *check, object, item any) bool {
	p, wanted := c.target.pick(object, item)
	if !wanted {
		return true
	}
	_, isText := item.(string)
	isCut := strings.Contains(flatten(valueAt(item, p.message...)), ellipsis) || c.Object != nil && !isText
	variables := map[string]any{"object": object, "item": item}
	has := hasFields(c.Where, variables) && hasFields(c.Component, variables)
	for _, source := range c.Capture {
		has = has && hasFields(source, variables)
	}
	if isCut || !has || c.Mentions != nil {
		t.extent = gather.Missing
	}
	return has && (c.Unless == nil || !isCut)
}

// ellipsis marks where a snapshot's text was shortened.
const ellipsis = "…"

var fieldPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:object|item)(?:\.\??\w+)*\b`) })

// hasFields reports whether a CEL expression reads only plain values and labels that
// are there. To any other, a field that was not kept would look like one that is unset.
func hasFields(source string, variables map[string]any) bool {
	for _, path := range fieldPath().FindAllString(source, -1) {
		var value any = variables
		for key := range strings.SplitSeq(strings.ReplaceAll(path, "?", ""), ".") {
			if _, isMap := value.(map[string]any); !isMap {
				break // the rest names a function
			}
			if value = valueAt(value, key); key == "labels" && value != nil {
				value = "all of them"
			}
		}
		switch value.(type) {
		case nil, map[string]any, []any:
			return false
		}
	}
	return true
}

// searchLogs counts a line's repeats only if they all came within the check's window.
func (e *Evaluation) searchLogs(c *check, s *cluster.Snapshot) {
	for _, log := range s.Logs {
		if !c.readsLog(&log) {
			continue
		}
		about := cluster.Ref{Kind: "Pod", Namespace: log.Namespace, Name: log.Pod}
		captures := map[string]string{"namespace": log.Namespace, "pod": log.Pod, "container": log.Container}
		if log.Unit != "" {
			about, captures = cluster.Ref{Kind: "Node", Name: log.Node}, map[string]string{"unit": log.Unit, "node": log.Node}
		}
		for _, line := range linesOf(&log, s.Now) {
			m := newMessage(line.Text)
			found := c.find(m, 1)
			if found == nil || c.Unless != nil && strings.Contains(line.Text, ellipsis) {
				continue
			}
			following := line.Text
			if line.Place == log.Fatal.Place {
				following += "\n" + log.Frame
			}
			if !newMessage(following).hasAll(c.Then, found[0].Captures) {
				continue
			}
			h := &hit{
				object: fmt.Sprint(line.Place), about: about, at: line.Last, captures: merged(captures, found[0].Captures),
				evidence: trimmed(finding.Evidence{File: line.File, Line: line.Line, Text: line.Text}, m.literal(c.Text...)),
			}
			if age, known := s.Age(line.First); known && age <= c.Within.Duration {
				h.repeats = max(line.Count-1, 0)
			}
			t := e.tally(c)
			t.first[0] = gather.Earliest(t.first[0], cmp.Or(line.First, line.Last))
			t.samples[0].add(h, keptObjects)
			e.count(c, h.object, h)
		}
	}
}

func (c *check) readsLog(log *cluster.Log) bool {
	if c.Journal != nil {
		return log.Unit != "" && selects(c.Journal.Unit, log.Unit)
	}
	p := c.Log
	return log.Pod != "" && (p.Previous == nil || *p.Previous == log.Previous) &&
		selects(p.Namespace, log.Namespace) && selects(p.Pod, log.Pod) && selects(p.Container, log.Container)
}

// linesOf returns each line that was kept of a log once, with its time if that is known.
func linesOf(log *cluster.Log, now time.Time) []cluster.Repeated {
	lines := slices.Clone(log.Errors)
	for i, q := range slices.Concat([]cluster.Quote{log.Fatal}, log.Tail) {
		if q.Text == "" || slices.ContainsFunc(lines, func(l cluster.Repeated) bool { return l.Quote == q }) {
			continue
		}
		at, _ := gather.CutTime(q.Text)
		if at = gather.Dated(at, now); at.Year() == 0 {
			at = time.Time{}
		}
		if i == 0 || i == len(log.Tail) { // the run ended with it
			at = cmp.Or(at, log.Ended)
		}
		lines = append(lines, cluster.Repeated{Quote: q, Last: at})
	}
	return lines
}
