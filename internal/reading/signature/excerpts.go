package signature

import (
	"slices"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

const (
	// messageLines is how far a message that takes several lines is followed.
	messageLines = 2
	// stillLogged is how lately a bundle's log must show a trouble. One that lasts is
	// logged at each retry, and the kubelet waits for five minutes at most.
	stillLogged = 10 * time.Minute
)

// recovery is the event by which a text shows that a condition has cleared.
var recovery = mustCompile("changed from <True to False|False to True>")

// addExcerpts asks for the lines on which a signature would be judged in a paste,
// for texts that are too large to be judged whole.
func (p *plan) addExcerpts(s *Signature) {
	for _, c := range s.Checks {
		within := stillLogged
		// A kept line is seen by every check, so a supporting one must not prolong it.
		if c.readsLogs() && !c.Supporting {
			within = c.Within.Duration
		}
		p.addWording(&c.wording, c.soughtInText(), 1, within)
	}
	for i := range s.Pasted {
		rule := &s.Pasted[i]
		p.addWording(&rule.wording, rule.Text, rule.Count, stillLogged)
	}
}

func (p *plan) addWording(w *wording, text phrases, count int, within time.Duration) {
	if text == nil {
		return
	}
	p.Excerpts = append(p.Excerpts, w.excerpts(text, count, within))
	if w.UnlessThen != nil {
		sequel := ending(w.UnlessThen...)
		sequel.Sequel = true
		p.Excerpts = append(p.Excerpts, sequel)
	}
}

func (w *wording) excerpts(text phrases, count int, within time.Duration) gather.ExcerptQuery {
	query := gather.ExcerptQuery{
		Count: count, Within: within,
		Accepts: func(l *gather.Line) bool { return w.mayHold(text, l) }, AcceptsNeighbours: w.hasNeighbours,
	}
	for _, ph := range text {
		query.Literals = append(query.Literals, ph.Literals()...)
	}
	if w.Near != nil || w.UnlessNear != nil {
		query.Before, query.After = nearLines, nearLines
	}
	if w.Then != nil || w.UnlessThen != nil {
		query.After = 2 * followingLines
	}
	return query
}

// ending asks for the lines that show a trouble to be over, however old they are.
func ending(text ...pattern) gather.ExcerptQuery { return new(wording).excerpts(text, 1, 0) }

// mayHold reports whether a line could fit the wording. Only a few lines are kept,
// and those that cannot fit must not take the place of one that does.
func (w *wording) mayHold(text phrases, l *gather.Line) bool {
	m, unwrapped := newMessage(l.Text), l.Unwrapped()
	if unwrapped == l.Text && !slices.ContainsFunc(text, func(p pattern) bool { return p.MayBeIn(m.lower) }) {
		return false
	}
	line := phrase.Fold(unwrapped)
	return slices.ContainsFunc(text, func(p pattern) bool { return p.in(line) }) &&
		m.matches(1, w.Unless...) == nil &&
		allPass(w.With, around(l, messageLines, messageLines))
}

func (w *wording) hasNeighbours(l *gather.Line) bool {
	return allPass(w.Then, around(l, 0, 2*followingLines)) &&
		(w.Near == nil || anyIn(w.Near, phrase.Fold(l.Log.File)) || slices.ContainsFunc(w.Near, around(l, nearLines, nearLines)))
}

// around returns a test for a phrase among a line's neighbours. It tries the line
// itself first, because folding many is slow.
func around(l *gather.Line, before, after int) func(pattern) bool {
	line := sync.OnceValue(func() *phrase.Text { return phrase.Fold(l.Text) })
	lines := sync.OnceValue(func() *phrase.Text { return phrase.Fold(l.Around(before, after)) })
	return func(p pattern) bool { return p.in(line()) || p.in(lines()) }
}

func allPass(ps phrases, test func(pattern) bool) bool {
	return !slices.ContainsFunc(ps, func(p pattern) bool { return !test(p) })
}

func (p pattern) in(t *phrase.Text) bool {
	_, found := p.Find(t)
	return found
}
