package installtext

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

const (
	// A run keeps its first errors, among which is Terraform's, and its last, among which is the verdict.
	mostErrors = 24
	mostWaits  = 6
	// mostOperators is several times as many as a cluster has, and mostConditions as an operator has.
	mostOperators  = 100
	mostConditions = 30
	// wishLines is how many messages a heading such as "What you expected to happen" may cover.
	wishLines = 6
)

var stages = []cluster.Stage{
	cluster.InstallConfig, cluster.Infrastructure, cluster.BootstrapAPI, cluster.Bootstrapping, cluster.Operators,
}

func rank(s cluster.Stage) int { return slices.Index(stages, s) }

// A run is one use of the installer, as far as it got.
type run struct {
	version string
	// announced is set if the installer's banner opens it, so that it is no mere quotation.
	announced bool
	agent     bool

	stage          cluster.Stage
	shown          cluster.Quote
	gaveUp, passed bool
	// errors are the stage's own, and waits what it said while it retried.
	errors, waits []cluster.Quote
	operators     []cluster.Operator

	// first and since are the lines at which the run and its stage began.
	first, since int
	// output has the installer's lines in the same text, of all its runs.
	output map[*line]bool
}

// A runReader cuts a text into runs.
type runReader struct {
	doc           *document
	judged, going *run
	// inOutput is set from a marker until something interrupts the installer's lines.
	// Any program may log "level=error", so only those next to a marker count.
	inOutput bool
	pending  []*line
	// strays counts the lines since the last with a level. One may be the rest of that, or a cut.
	strays  int
	wishing int
	// warning is set within one of Terraform's warnings, all of whose lines the installer logs as errors.
	warning bool
}

// lastRun returns the run by which a text is judged, or nil if it has none.
func lastRun(doc *document) *run {
	r := runReader{doc: doc, going: &run{output: map[*line]bool{}}}
	for i := range doc.lines {
		r.read(&doc.lines[i])
	}
	r.nextRun(0)
	return r.judged
}

func (r *runReader) read(l *line) {
	goesOn := r.warning && !strings.HasPrefix(l.lower, "error") && !strings.Contains(l.lower, "fail")
	if r.warning = l.level == failure && (goesOn || strings.HasPrefix(l.message, "Warning: ")); r.warning {
		return
	}
	var m *marker
	if r.wishing--; l.program == "" {
		m = r.markerOf(l)
	}
	if l.level != noLevel || m != nil {
		r.strays = 0
	}
	switch {
	case m != nil && m.Means == passes && r.wishing > 0:
	case m != nil:
		r.mark(l, m)
	case l.level == noLevel && known().Wishes.in(l.lower):
		r.wishing, r.inOutput, r.pending = wishLines, false, nil
	case l.level == noLevel && !strings.HasPrefix(l.message, "Error: "):
		if r.strays++; r.strays > 1 || interruption().MatchString(l.message) {
			r.inOutput, r.pending = false, nil
		}
	case r.inOutput:
		r.take(l)
	default:
		r.pending = append(r.pending, l)
	}
}

// interruption fits a prompt, a heading, or a person's words that introduce other output.
var interruption = lazily(`^[$#]|[$#] |:$`)

// printed is a line that has an operator's condition. The installer prints those only as it gives up.
var (
	condition = lazily(`(?s)Cluster operator ([a-z0-9-]+) (\w+) is (True|False|Unknown) with ?(\S*?)(?::\s+(.*)|:?$|\n)`)
	printed   = marker{Means: fails, Stages: []cluster.Stage{cluster.Operators, cluster.Bootstrapping, cluster.BootstrapAPI}}
)

func (r *runReader) markerOf(l *line) *marker {
	k := known()
	if !k.mayMark(l.message) {
		return nil
	}
	if holds(l.lower, "cluster operator * with") && condition().MatchString(l.message[:min(len(l.message), 2000)]) {
		return &printed
	}
	for i := range k.Markers {
		m := &k.Markers[i]
		switch {
		case m.Shared && r.doc.foreign, m.During && !slices.Contains(m.Stages, r.going.stage):
		case m.Level == "any" && l.level == noLevel, m.Level == "warning" && l.level < warning:
		case m.Says.in(l.lower) && (m.With == nil || m.With.in(l.lower)):
			if l.level == noLevel && !l.cutToQuotation(m.Says.index(l.lower)) {
				return nil
			}
			return m
		}
	}
	return nil
}

func (r *runReader) mark(l *line, m *marker) {
	movesOn := m.Means == begins || m.Means == passes
	if m.Means == starts || r.going.gaveUp && movesOn || r.going.passed && m.Means == fails && r.going.stage == cluster.Operators {
		r.nextRun(l.Line)
	}
	for _, before := range r.pending {
		if r.going.output[before] = true; !movesOn && m.Means != starts {
			r.take(before)
		}
	}
	g := r.going
	r.pending, r.inOutput, g.output[l], g.agent = nil, true, true, g.agent || m.Agent
	switch m.Means {
	case starts:
		g.announced, g.version = true, releaseIn().FindString(l.message)
	case closes:
		g.stage, r.inOutput = "", false
	case begins, passes:
		g.enter(l, m.Stages[0], m.Means == passes)
	case waits:
		if !g.gaveUp && (g.passed || !slices.Contains(m.Stages, g.stage)) {
			g.enter(l, m.Stages[0], false)
		}
		// People show the failure, and then the log that led to it, with the waits of earlier stages.
		if !g.gaveUp || g.stage == m.Stages[0] {
			g.waits = keepLast(g.waits, l.quote())
		}
	case fails:
		g.fail(l, m)
	}
}

var releaseIn = lazily(`\b4\.\d+\.\d+[\w.-]*`)

// take accepts a line that is no marker as the installer's.
func (r *runReader) take(l *line) {
	g := r.going
	g.output[l] = true
	// The last words of a failed service follow the installer's error at the level info.
	if l.level == noLevel || l.level >= failure || l.level == info && g.gaveUp && known().Errors.in(l.lower) {
		g.addError(l)
		g.gaveUp = g.gaveUp || l.level == fatal && !g.passed
	}
}

// nextRun ends the run that is going.
func (r *runReader) nextRun(first int) {
	g := r.going
	if g.stage != "" && (r.judged == nil || g.supersedes(r.judged)) {
		r.judged = g
	}
	r.going = &run{version: g.version, first: first, output: g.output}
}

// supersedes reports whether a run replaces an earlier one. People often show a
// failure, and then the first steps that led to it.
func (r *run) supersedes(earlier *run) bool {
	further := rank(r.stage) - rank(earlier.stage)
	if r.passed {
		return further >= 0
	}
	return r.gaveUp || r.announced || further > 0 || !earlier.gaveUp
}

// enter moves to a stage, or past it. What went wrong before has then passed.
func (r *run) enter(l *line, stage cluster.Stage, passed bool) {
	r.stage, r.passed, r.shown, r.since = stage, passed, l.quote(), l.Line
	r.errors, r.waits = nil, nil
}

func (r *run) fail(l *line, m *marker) {
	if r.passed || !slices.Contains(m.Stages, r.stage) {
		if !r.gaveUp {
			r.waits = nil
		}
		r.stage, r.passed, r.shown = m.Stages[0], false, l.quote()
	}
	if r.gaveUp = true; m == &printed {
		r.addCondition(l)
	} else {
		r.shown = l.quote()
		r.addError(l)
	}
}

func (r *run) addError(l *line) {
	q := l.quote()
	if slices.ContainsFunc(r.errors, func(have cluster.Quote) bool { return have.Text == q.Text }) {
		return
	}
	if r.errors = append(r.errors, q); len(r.errors) > mostErrors {
		r.errors = slices.Delete(r.errors, mostErrors/2, mostErrors/2+1)
	}
}

// keepLast adds a message of a retry, in place of an earlier one that starts alike.
// A count of progress that was cut before its percentage says nothing, nor does the start of one that is there.
func keepLast(waits []cluster.Quote, q cluster.Quote) []cluster.Quote {
	if _, progress, found := strings.Cut(q.Text, ": Working towards"); found && !strings.Contains(progress, "%") && !strings.Contains(progress, "download") {
		return waits
	}
	cut := strings.TrimSuffix(q.Text, `"`)
	if slices.ContainsFunc(waits, func(have cluster.Quote) bool { return have.Text != q.Text && strings.HasPrefix(have.Text, cut) }) {
		return waits
	}
	topic := func(q cluster.Quote) string {
		if before, _, _ := strings.Cut(q.Text, ": "); strings.HasPrefix(before, "Still waiting") {
			return before
		}
		return q.Text
	}
	waits = append(slices.DeleteFunc(waits, func(have cluster.Quote) bool { return topic(have) == topic(q) }), q)
	return waits[max(len(waits)-mostWaits, 0):]
}

func (r *run) addCondition(l *line) {
	m := condition().FindStringSubmatch(l.quote().Text)
	if m == nil {
		return
	}
	ref := cluster.Ref{Kind: "ClusterOperator", Name: m[1]}
	i := slices.IndexFunc(r.operators, func(o cluster.Operator) bool { return o.Ref == ref })
	if i < 0 {
		if i = len(r.operators); i == mostOperators {
			return
		}
		r.operators = append(r.operators, cluster.Operator{Object: cluster.Object{Ref: ref, Place: l.Place}})
	}
	o := &r.operators[i]
	c := cluster.Condition{Place: l.Place, Type: m[2], Status: m[3], Reason: m[4], Message: strings.TrimSpace(m[5])}
	o.Conditions = slices.DeleteFunc(o.Conditions, func(have cluster.Condition) bool { return have.Type == c.Type })
	if len(o.Conditions) < mostConditions {
		o.Conditions = append(o.Conditions, c)
	}
}

// isPast reports whether a line is of an earlier run, or of a stage that passed. A
// warning may be about what is yet to come.
func (r *run) isPast(l *line) bool {
	return r.output[l] && (l.Line < r.first || l.Line > r.first && l.Line < r.since && l.level != warning)
}
