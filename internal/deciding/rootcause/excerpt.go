package rootcause

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// excerptFaults returns the faults of the programs of which a source has only some words:
// the errors that a person quotes and, where there are no objects, the end of a log.
func (t *tracer) excerptFaults() []*fault {
	var faults []*fault
	for _, log := range t.Logs {
		known := slices.ContainsFunc(t.Pods, func(p cluster.Pod) bool { return p.Name == log.Pod && log.Pod != "" })
		if known || !log.Excerpt && (len(t.refs) > 0 || log.Fatal.Text == "") {
			continue
		}
		log.Fatal = fullest(log.Fatal, log.Tail)
		if q := cmp.Or(log.Fatal, fullest(clearestError(log), log.Tail)); q.Text != "" {
			faults = append(faults, excerptFault(log, q))
		}
	}
	// A title often has as much of an error as fits.
	if len(faults) > 1 && slices.ContainsFunc(faults[1:], func(f *fault) bool {
		return (faults[0].subject == unnamed || faults[0].subject == f.subject) && isCutFrom(faults[0].Evidence, f.Evidence)
	}) {
		return faults[1:]
	}
	return faults
}

// fullest returns the last of some lines that another was cut from, or else that other.
func fullest(q cluster.Quote, lines []cluster.Quote) cluster.Quote {
	for _, line := range slices.Backward(lines) {
		if line.Line < q.Line && isCutFrom(q.Text, line.Text) {
			return line
		}
	}
	return q
}

// isCutFrom reports whether a text ends where a fuller one goes on, whatever their numbers and ids.
func isCutFrom(text, fuller string) bool {
	const ending = 40
	if len(text) < ending || len(fuller) <= len(text) {
		return false
	}
	text = shape(text)
	_, rest, _ := strings.Cut(shape(fuller), text[max(len(text)-ending, 0):])
	return strings.Contains(rest, " ")
}

// clearestError returns the error that says most, among those that a program did not leave behind it.
func clearestError(log cluster.Log) cluster.Quote {
	const lastLines = 20
	var best cluster.Quote
	for _, e := range slices.Backward(log.Errors) {
		passed := len(log.Tail) > 0 && log.Tail[len(log.Tail)-1].Line-e.Line > lastLines && e.Count < 3
		if passed || phrases().noise.MatchString(e.Text) || phrases().well.MatchString(e.Text) {
			continue
		}
		if best.Text == "" || Classify(e.Text).weight() > Classify(best.Text).weight() {
			best = e.Quote
		}
	}
	return best
}

// isOutlived reports whether a program logged an error once, and then went on as if all were well.
func isOutlived(log cluster.Log, q cluster.Quote) bool {
	later := filter(log.Tail, func(line cluster.Quote) bool { return line.Line > q.Line && infoLine().MatchString(line.Text) })
	once := slices.ContainsFunc(log.Errors, func(e cluster.Repeated) bool { return e.Quote == q && e.Count == 1 })
	return once && len(later) > 1
}

func excerptFault(log cluster.Log, q cluster.Quote) *fault {
	if log.Unit != "" {
		return unitFault(log, q, time.Time{})
	}
	ref, subject := author(log, q.Text)
	f := newFault(cluster.Object{Ref: ref}, subject, "reports an error", time.Time{}).shows(q)
	f.log = &log
	f.advises("Its whole log, and the state of its pods, would say more.", "oc adm inspect ns/{namespace}")
	if ref.Namespace == "" {
		f.advises("Say which pod, unit or command wrote this, and attach its whole log.")
	}
	if q == log.Fatal {
		f.is(Crash, "has crashed").err = cluster.Quote{Place: q.Place, Text: fatalLine(q.Text)}
		f.permanent = phrases().panic.MatchString(q.Text)
		return f
	}
	ask, m := f.advice, interpret(controllerPrefix().ReplaceAllString(q.Text, ""))
	if m.reason != Unknown && isOutlived(log, q) {
		m.reason, m.says, m.advice = Error, "", ""
	}
	if m.says != "" {
		f.predicate = "fails"
	}
	if f.failsWith(cluster.Quote{Place: q.Place}, m); m.reason.weight() < saysWhy && m.reason != DNS || ref.Namespace == "" {
		f.advice = ask
	}
	return f
}

// standingExcerpts returns the excerpts' faults that are causes of their own. An error that
// does not say whose it is may belong to anything else in the source, so it is the last resort.
func (t *tracer) standingExcerpts(others []*fault) []*fault {
	var named, nameless []*fault
	for _, f := range t.excerpts {
		isQuoted := func(end *fault) bool { return end.err.Place == f.err.Place }
		o := t.operatorOf(f.Ref())
		switch {
		case slices.ContainsFunc(endsOf(others), isQuoted), o != nil && len(o.Unhealthy()) == 0:
		case f.Kind == "Log" && f.Namespace == "":
			nameless = append(nameless, f)
		default:
			t.presumeNeed(ownerOf(f.Namespace, f.Name), f, f.Evidence)
			named = append(named, f)
		}
	}
	if len(named)+len(nameless)+len(others) == 0 && t.Install == nil {
		return t.toldFaults()
	}
	if len(nameless) == 0 || len(named)+len(explained(others)) > 0 {
		return named
	}
	clearest := slices.MaxFunc(nameless, func(a, b *fault) int { return a.reason.weight() - b.reason.weight() })
	if clearest.subject == unnamed {
		t.nameAsTold(clearest)
	}
	return []*fault{clearest}
}
