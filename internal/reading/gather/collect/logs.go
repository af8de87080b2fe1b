package collect

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/redact"
)

const (
	configDaemon = "machine-config-daemon"
	// noticedWithin is how long an operator may go on failing before it says so.
	noticedWithin = 15 * time.Minute
)

// Log implements gather.LogVisitor.
func (c *Collector) Log(l *gather.Log) gather.LogReader {
	log := cluster.Log{Namespace: l.Namespace, Pod: l.Pod, Container: l.Container, Previous: l.Previous, Unit: l.Unit, Node: l.Node}
	return &logReader{collector: c, own: digest{log: log, file: l.File}}
}

// A logReader digests one file. A journal may mix the lines of several hosts.
type logReader struct {
	collector *Collector
	own       digest
	hosts     map[string]*digest
	lines     int
}

func (r *logReader) Lines(text []byte) {
	for text := range bytes.Lines(text) {
		r.lines++
		if l := (line{text, r.lines}); r.own.log.Unit == "" {
			r.own.add(l, 0)
		} else {
			r.addToHost(l)
		}
	}
	r.own.keepTail()
	for _, d := range r.hosts {
		d.keepTail()
	}
}

// addToHost takes a line such as "Mar 01 10:00:00.1 m0 crio[7]: message". Any other
// is the journal's own, or continues a message.
func (r *logReader) addToHost(l line) {
	afterStamp := afterTime(l.text)
	if afterStamp == 0 && len(l.text) > len(time.Stamp) && l.text[3] == ' ' && l.text[9] == ':' {
		afterStamp = len(time.Stamp) + bytes.IndexByte(l.text[len(time.Stamp):], ' ') + 1
	}
	host, rest, _ := bytes.Cut(l.text[afterStamp:], []byte(" "))
	program, message, _ := bytes.Cut(rest, []byte(" "))
	if afterStamp == 0 || !bytes.HasSuffix(program, []byte(":")) {
		return
	}
	d := r.hosts[string(host)]
	if d == nil {
		if len(r.hosts) == maxHosts {
			return
		}
		if r.hosts == nil {
			r.hosts = map[string]*digest{}
		}
		d = &digest{log: r.own.log, file: r.own.file}
		d.log.Node, r.hosts[string(host)] = cmp.Or(d.log.Node, string(host)), d
	}
	d.add(l, len(l.text)-len(message))
}

func (r *logReader) End() {
	r.collector.addLog(r.own.finish())
	for _, d := range r.hosts {
		r.collector.addLog(d.finish())
	}
}

func (c *Collector) addLog(log cluster.Log) {
	lost := len(log.Tail) == 1 && strings.HasPrefix(log.Tail[0].Text, "unable to retrieve container logs")
	if !lost && placeOf(&log) != (cluster.Place{}) {
		c.logs.add(seatOf(&log), log, heldLogs)
	}
}

func seatOf(log *cluster.Log) seat {
	group := log.Container + log.Unit + strconv.FormatBool(log.Previous) + strconv.FormatBool(log.Fatal.Text == "")
	return seat{log.Namespace, likeOf(log.Pod) + group, log.Pod + log.Node, placeOf(log)}
}

// placeOf returns the place of any of a log's lines, or zero if it has none.
func placeOf(log *cluster.Log) (place cluster.Place) {
	eachQuote(log, func(q *cluster.Quote) { place = q.Place })
	return place
}

func eachQuote(log *cluster.Log, visit func(*cluster.Quote)) {
	if log.Fatal.Text != "" {
		visit(&log.Fatal)
	}
	for i := range log.Errors {
		visit(&log.Errors[i].Quote)
	}
	for i := range log.Tail {
		visit(&log.Tail[i])
	}
}

// A run names the output of one run of a container, or of one unit on a node.
type run struct {
	pod       cluster.Ref
	container string
	previous  bool
	unit      string
	node      string
	// place tells apart the pasted logs that do not say whose they are.
	place cluster.Place
}

func runOf(log *cluster.Log) run {
	r := run{pod: reference("Pod", log.Namespace, log.Pod), container: log.Container, previous: log.Previous, unit: log.Unit, node: log.Node}
	if log.Pod == "" && log.Node == "" {
		r.place = placeOf(log)
	}
	return r
}

// explainingLogs returns the logs of what is unhealthy.
func (c *Collector) explainingLogs(s *cluster.Snapshot, f *focus) []cluster.Log {
	pods := map[cluster.Ref]*cluster.Pod{}
	for i := range s.Pods {
		pods[s.Pods[i].Ref] = &s.Pods[i]
	}
	var direct, others shortlist[cluster.Log]
	for r, log := range c.runs(s, f) {
		pod := cmp.Or(pods[r.pod], &cluster.Pod{})
		nodeSince, ofNode := f.nodes[log.Node]
		if log.Container == configDaemon && isConfigDaemonOf(pod, f) {
			nodeSince, ofNode = f.nodes[pod.Node], true
		}
		operatorSince, ofOperator := f.operators[log.Namespace]
		date(&log, s.Now)
		if isRunning(pod, &log) {
			log.Fatal, log.Frame = cluster.Quote{}, ""
		}
		switch {
		case f.objects[r.pod] || ofNode || c.handpicked:
			log.Errors = telling(log.Errors, cmp.Or(operatorSince, nodeSince, pod.Conditions.Get("Ready").Since))
			direct.add(seatOf(&log), log, keptLarge)
		case ofOperator && !log.Previous:
			log.Errors = slices.DeleteFunc(log.Errors, func(e cluster.Repeated) bool {
				return !e.Last.IsZero() && e.Last.Before(operatorSince.Add(-noticedWithin))
			})
			if log.Errors, log.Tail = telling(log.Errors, operatorSince), nil; len(log.Errors) > 0 {
				others.add(seatOf(&log), log, keptLarge/2)
			}
		}
	}
	logs := append(direct.values(anyNumber, keptLarge), others.values(anyNumber, keptLarge/2)...)
	slices.SortFunc(logs, compareLogs)
	for i := range logs {
		abridgeLog(&logs[i])
	}
	return logs
}

// runs returns one log for each run. A gather may have several, or only the end of
// it, in the pod's termination message.
func (c *Collector) runs(s *cluster.Snapshot, f *focus) map[run]cluster.Log {
	runs, nodes := map[run]cluster.Log{}, nodesByHost(s.Nodes)
	for _, log := range c.logs.values(anyNumber, heldLogs) {
		host, _, _ := strings.Cut(log.Node, ".")
		log.Node = cmp.Or(nodes[log.Node], nodes[host], log.Node)
		if other, ok := runs[runOf(&log)]; !ok || isFuller(&log, &other) {
			runs[runOf(&log)] = log
		}
	}
	for _, pod := range s.Pods {
		for _, container := range pod.Containers {
			for previous, state := range map[bool]cluster.State{false: container.State, true: container.Last} {
				log := cluster.Log{Namespace: pod.Namespace, Pod: pod.Name, Container: container.Name, Previous: previous}
				if _, ok := runs[runOf(&log)]; ok || !f.objects[pod.Ref] || state.Phase != cluster.Terminated || state.Message == "" {
					continue
				}
				log = Digest(log, state.Place, strings.Split(state.Message, "\n"))
				eachQuote(&log, func(q *cluster.Quote) { q.Place = state.Place }) // YAML may fold the lines
				log.Ended = state.Finished
				runs[runOf(&log)] = log
			}
		}
	}
	return runs
}

// nodesByHost maps the names that a journal may use to those of the nodes.
func nodesByHost(nodes []cluster.Node) map[string]string {
	names := map[string]string{}
	for _, n := range nodes {
		host, _, _ := strings.Cut(n.Name, ".")
		names[n.Name], names[host] = n.Name, cmp.Or(names[host], n.Name)
	}
	return names
}

// isFuller chooses between two files of one run: the pod's own folder beats a node's
// copy, the current file a rotated one, and previous.log previous.insecure.log.
func isFuller(a, b *cluster.Log) bool {
	x, y := placeOf(a), placeOf(b)
	inPod := func(p cluster.Place) int { return strings.Count(p.File, "/pods/") }
	return cmp.Or(inPod(x)-inPod(y), a.Ended.Compare(b.Ended), len(y.File)-len(x.File), comparePlaces(x, y)) > 0
}

func isConfigDaemonOf(pod *cluster.Pod, f *focus) bool {
	_, unwell := f.nodes[pod.Node]
	return unwell && strings.HasPrefix(pod.Name, configDaemon)
}

// isRunning reports whether a log's program is known not to have given up.
func isRunning(pod *cluster.Pod, log *cluster.Log) bool {
	return !log.Previous && slices.ContainsFunc(pod.Containers, func(c cluster.Container) bool {
		return c.Name == log.Container && c.State.Phase == cluster.Running && c.Ready
	})
}

// date gives a year to the times that were written without one, or else drops them.
func date(log *cluster.Log, now time.Time) {
	times := []*time.Time{&log.Ended}
	for i := range log.Errors {
		times = append(times, &log.Errors[i].First, &log.Errors[i].Last)
	}
	for _, t := range times {
		if *t = gather.Dated(*t, now); t.Year() == 0 {
			*t = time.Time{}
		}
	}
}

// telling picks a few errors in three ways, so that no one sort crowds out the
// others: those that began nearest to the trouble, the most repeated, and the newest.
func telling(errors []cluster.Repeated, began time.Time) []cluster.Repeated {
	if len(errors) <= keptErrors {
		return errors
	}
	rest, picked := make([]int, len(errors)), map[int]bool{}
	for i := range rest {
		rest[i] = len(errors) - 1 - i
	}
	pick := func(upTo int, compare func(a, b *cluster.Repeated) int) {
		for _, i := range slices.SortedStableFunc(slices.Values(rest), func(i, j int) int { return compare(&errors[i], &errors[j]) }) {
			if len(picked) < upTo {
				picked[i] = true
			}
		}
	}
	// What has stopped, or came only once, is not what keeps the trouble going.
	newest := errors[len(errors)-1].Last
	idle := func(e *cluster.Repeated) int {
		if e.Count < 2 || e.Last.Before(newest.Add(-2*noticedWithin)) {
			return 1
		}
		return 0
	}
	pick(3, func(a, b *cluster.Repeated) int {
		return cmp.Or(idle(a)-idle(b), cmp.Compare(a.First.Sub(began).Abs(), b.First.Sub(began).Abs()))
	})
	pick(5, func(a, b *cluster.Repeated) int { return cmp.Or(idle(a)-idle(b), b.Count-a.Count) })
	pick(keptErrors, func(_, _ *cluster.Repeated) int { return 0 })
	var kept []cluster.Repeated
	for _, i := range slices.Sorted(maps.Keys(picked)) {
		kept = append(kept, errors[i])
	}
	return kept
}

func compareLogs(a, b cluster.Log) int {
	x, y := runOf(&a), runOf(&b)
	return cmp.Or(
		compareRefs(x.pod, y.pod), strings.Compare(x.container, y.container), strings.Compare(x.node, y.node),
		strings.Compare(x.unit, y.unit), strings.Compare(strconv.FormatBool(y.previous), strconv.FormatBool(x.previous)),
		comparePlaces(x.place, y.place),
	)
}

func abridgeLog(log *cluster.Log) {
	// One line of the tail may be all that shows the next to be a secret.
	var tail []string
	for _, q := range log.Tail {
		tail = append(tail, strings.ReplaceAll(q.Text, "\n", " "))
	}
	tail = strings.Split(redact.String(strings.Join(tail, "\n")), "\n")
	for i := range log.Tail {
		log.Tail[i].Text = tail[i]
	}
	eachQuote(log, func(q *cluster.Quote) { q.Text = abridge(q.Text) })
}

// abridge cuts out the middle of a long message, since a wrapped error ends in its
// cause. What marks a value as secret may be in that middle, so it redacts first.
func abridge(text string) string {
	if len(text) <= longestQuote {
		return text
	}
	if text = redact.String(text); len(text) <= longestQuote {
		return text
	}
	_, end, _ := strings.Cut(text[len(text)-longestQuote/2:], " ")
	return shorten(text, longestQuote/2) + " " + end
}
