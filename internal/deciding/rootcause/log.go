package rootcause

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// logsOf returns a container's logs. Pasted lines that do not say whose they are
// belong to it if no other workload's pods could have written them.
func (t *tracer) logsOf(p *cluster.Pod, c cluster.Container) []cluster.Log {
	return filter(t.Logs, func(log cluster.Log) bool {
		if log.Unit != "" || differ(log.Container, c.Name) || differ(log.Namespace, p.Namespace) {
			return false
		}
		if log.Pod != "" {
			_, workload, _ := strings.Cut(log.Pod, "/")
			return log.Pod == p.Name || workload == t.family(p)
		}
		return !slices.ContainsFunc(t.Pods, func(other cluster.Pod) bool {
			return t.family(&other) != t.family(p) && slices.ContainsFunc(other.Containers, isTroubled)
		})
	})
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

func isTroubled(c cluster.Container) bool {
	return !c.Ready && c.State.Reason != "Completed"
}

// lastWords returns the line with which a container's last run ended.
func (t *tracer) lastWords(p *cluster.Pod, c cluster.Container, run cluster.State) cluster.Quote {
	logs := t.logsOf(p, c)
	// While a container waits to restart, its current log is that of the last run too.
	slices.SortStableFunc(logs, func(a, b cluster.Log) int { return order(a.Previous, b.Previous) })
	if c.State.Phase == cluster.Terminated {
		slices.Reverse(logs)
	}
	var message cluster.Log
	for line := range strings.Lines(run.Message) {
		message.Tail = append(message.Tail, cluster.Quote{Place: run.Place, Text: strings.TrimSpace(line)})
	}
	logs = append(logs, message)
	for _, pick := range []func(cluster.Log) cluster.Quote{fatalOf, lastErrorOf, lastLineOf} {
		for _, log := range logs {
			if q := pick(log); q.Text != "" {
				return q
			}
		}
	}
	return cluster.Quote{}
}

func fatalOf(log cluster.Log) cluster.Quote {
	if log.Fatal.Text != "" {
		return log.Fatal
	}
	if i := slices.IndexFunc(log.Tail, func(q cluster.Quote) bool { return phrases().fatal.MatchString(q.Text) }); i >= 0 {
		return log.Tail[i]
	}
	return cluster.Quote{}
}

// lastErrorOf returns the most telling of the errors at a log's end, and of equals the last.
func lastErrorOf(log cluster.Log) cluster.Quote {
	var candidates []cluster.Quote
	for _, q := range slices.Backward(log.Tail) {
		if isError(q.Text) {
			candidates = append(candidates, q)
		}
	}
	for _, e := range slices.Backward(log.Errors) {
		if !phrases().noise.MatchString(e.Text) && !muchLater(log.Ended, e.Last, time.Minute) {
			candidates = append(candidates, e.Quote)
		}
	}
	slices.SortStableFunc(candidates, func(a, b cluster.Quote) int { return order(!isMild(a.Text), !isMild(b.Text)) })
	// Such as "exit status 1", after the line that says why.
	if i := slices.IndexFunc(candidates, func(q cluster.Quote) bool { return Classify(q.Text) != Unknown }); i >= 0 {
		return candidates[i]
	}
	return cmp.Or(candidates...)
}

func lastLineOf(log cluster.Log) cluster.Quote {
	for _, q := range slices.Backward(log.Tail) {
		if q.Text != "" {
			return q
		}
	}
	return cluster.Quote{}
}

func isError(line string) bool {
	p := phrases()
	return !infoLine().MatchString(line) && !p.noise.MatchString(line) && (p.failure.MatchString(line) || Classify(line) != Unknown)
}

var (
	infoLine = lazily(`(?:^|\s)I\d{4} \d\d:`, `\b(?:INFO|DEBUG)\b`, `level=(?:info|debug)`,
		`"(?:level|severity)":"(?:info|debug)"`, `^\+ `)
	warningLine = lazily(`(?:^|\s)W\d{4} \d\d:`, `\bWARN(?:ING)?\b`, `level=warn`, `"(?:level|severity)":"warn`)
)

// isMild reports whether a line's logger gave it less than the level of an error.
func isMild(line string) bool { return infoLine().MatchString(line) || warningLine().MatchString(line) }

// failedUnits returns the faults of a node's kubelet and runtime, if they gave up as the node went down.
func (t *tracer) failedUnits(n *cluster.Node, since time.Time) []*fault {
	var faults []*fault
	for _, log := range t.Logs {
		// The journal has the host's short name.
		here := log.Node != "" && (log.Node == n.Name || strings.HasPrefix(n.Name, log.Node+"."))
		if here && startsWithAny(log.Unit, []string{"kubelet", "crio"}) && log.Fatal.Text != "" && !muchLater(since, log.Ended, recently) {
			f := unitFault(log, log.Fatal, since)
			f.reason = NodeDown
			faults = append(faults, f)
		}
	}
	return faults
}

func unitFault(log cluster.Log, q cluster.Quote, since time.Time) *fault {
	subject := log.Unit
	if log.Node != "" {
		subject += " on " + log.Node
	}
	f := newFault(cluster.Object{Ref: cluster.Ref{Kind: "Unit", Name: log.Unit}}, subject, "fails", since)
	f.advises("The unit's whole journal has what led to this line.", "journalctl -b -u {name}")
	f.shows(q).failsWith(q, interpret(q.Text))
	if f.reason = cmp.Or(known(f.reason), Error); q == log.Fatal {
		f.err.Text = fatalLine(q.Text)
	}
	return f
}
