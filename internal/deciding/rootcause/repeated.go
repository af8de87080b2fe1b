package rootcause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// specific fits an error that names what it is about, or that wraps another of some length.
var specific = lazily(`"[^"\s]+"|\w/\w|^lookup |^dial |: .*: (?:\S+ ){3}`)

// repeats lets the error that an operator keeps logging explain it. To displace
// an error in its condition, that has to say more, and to have run alongside the trouble.
func (t *tracer) repeats(f *fault, e cluster.Repeated) {
	m := interpret(e.Text)
	m.reason = cmp.Or(known(m.reason), Error)
	same := f.err.Text != "" && strings.Contains(shape(m.line), shape(f.err.Text))
	saysMore := !specific().MatchString(f.err.Text) || m.reason.weight() == saysWhy && !isMild(e.Text)
	if !same && f.reason != Unknown && (!saysMore || !t.isSteady(e, f.Since)) {
		return
	}
	times := fmt.Sprintf("the same error %d times", e.Count)
	if e.Count < 2 {
		times = "an error"
	} else if !e.First.IsZero() && t.Clock != cluster.Relative {
		times += " since " + e.First.UTC().Format("15:04 UTC on 2 January")
	}
	f = t.writerOf(e, f)
	f.logged, f.loggedAt = ", and has logged "+times, e.First
	f.predicate = "keeps failing"
	f.advises("Read the log around the first of these lines, and see what changed at that time.")
	f.shows(e.Quote).failsWith(e.Quote, m)
	if m.says == "" {
		f.predicate = "has logged " + times
	}
	f.because(t.behind(m, "")...)
}

// writerOf returns the fault that a logged error belongs to. That is the operator's
// own, or a deeper one if an operand wrote it, since that may be another team's.
func (t *tracer) writerOf(e cluster.Repeated, f *fault) *fault {
	for _, log := range t.Logs {
		p, ok := t.objects[cluster.Ref{Kind: "Pod", Namespace: log.Namespace, Name: log.Pod}].(*cluster.Pod)
		if ok && f.Kind == "ClusterOperator" && !isOperator(p.Name) && slices.Contains(log.Errors, e) {
			operand := t.newPodFault(p).is(Unknown, "is running")
			operand.Since, f.deeper = e.First, []*fault{operand}
			return operand
		}
	}
	return f
}

// isOperator tells an operator's own pod from those that it runs.
func isOperator(pod string) bool { return strings.Contains(pod, "operator") }

// containerError returns the error that a container has kept logging since it became unhealthy.
func (t *tracer) containerError(p *cluster.Pod, c cluster.Container, since time.Time) (cluster.Repeated, bool) {
	return t.bestError(t.logsOf(p, c), since)
}

// repeatedError returns the error that some pods have kept logging since trouble began.
func (t *tracer) repeatedError(chosen func(cluster.Ref) bool, since time.Time) (cluster.Repeated, bool) {
	logs := filter(t.Logs, func(log cluster.Log) bool {
		return !log.Previous && chosen(cluster.Ref{Kind: "Pod", Namespace: log.Namespace, Name: log.Pod})
	})
	// An operator's own pod knows why it is unhealthy. Its operands only may.
	if e, ok := t.bestError(filter(logs, func(log cluster.Log) bool { return isOperator(log.Pod) }), since); ok {
		return e, true
	}
	return t.bestError(logs, since)
}

// bestError returns the most telling error that still recurs, and that did not already while all was well.
func (t *tracer) bestError(logs []cluster.Log, since time.Time) (cluster.Repeated, bool) {
	// Controllers back off for up to 17 minutes between tries.
	const pause = 20 * time.Minute
	var errors []cluster.Repeated
	for _, log := range logs {
		errors = append(errors, filter(log.Errors, func(e cluster.Repeated) bool {
			stopped := muchLater(t.Now, e.Last, pause) || muchLater(since, e.Last, 0)
			return (e.Count > 1 || log.Excerpt) && !stopped && !muchLater(since, e.First, noticedWithin) &&
				!phrases().noise.MatchString(e.Text) && !isSymptom(e.Text)
		})...)
	}
	if len(errors) == 0 {
		return cluster.Repeated{}, false
	}
	return slices.MinFunc(errors, func(a, b cluster.Repeated) int {
		return cmp.Or(
			order(t.isSteady(a, since), t.isSteady(b, since)),
			order(!muchLater(a.First, since, recently), !muchLater(b.First, since, recently)),
			order(!isMild(a.Text), !isMild(b.Text)),
			merit(b)-merit(a),
		)
	}), true
}

// merit is how often an error came, which counts double for one that says why.
func merit(e cluster.Repeated) int {
	if Classify(e.Text).weight() == saysWhy {
		return 2 * e.Count
	}
	return e.Count
}

// noticedWithin is how long an operator may go on failing before it says so.
const noticedWithin = 15 * time.Minute

// isSteady reports whether an error has run alongside some trouble: from about its
// start, and through most of the time since. A burst during a rollout has not.
func (t *tracer) isSteady(e cluster.Repeated, since time.Time) bool {
	age, _ := t.Age(since)
	return e.Count > 2 && !muchLater(e.First, since, max(age/3, time.Minute)) && !muchLater(t.Now, e.Last, max(age/2, time.Minute))
}

func isSymptom(line string) bool {
	return Classify(line) == Unknown && (phrases().vague.MatchString(logMessage(line)) || phrases().shortfall.MatchString(line))
}
