package rootcause

import (
	"cmp"
	"maps"
	"regexp"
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
		if q := cmp.Or(log.Fatal, clearestError(log)); q.Text != "" {
			faults = append(faults, excerptFault(log, q))
		}
	}
	return faults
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
	later := filter(log.Tail, func(line cluster.Quote) bool { return line.Line > q.Line && infoLine.MatchString(line.Text) })
	once := slices.ContainsFunc(log.Errors, func(e cluster.Repeated) bool { return e.Quote == q && e.Count == 1 })
	return once && len(later) > 1
}

func excerptFault(log cluster.Log, q cluster.Quote) *fault {
	if log.Unit != "" {
		return unitFault(log, q, time.Time{})
	}
	ref, subject := author(log, q.Text)
	f := newFault(cluster.Object{Ref: ref}, subject, "reports an error", time.Time{}).shows(q)
	f.advises("Its whole log, and the state of its pods, would say more.", "oc adm inspect ns/{namespace}")
	if ref.Namespace == "" {
		f.advises("Say which pod, unit or command wrote this, and attach its whole log.")
	}
	if q == log.Fatal {
		f.is(Crash, "has crashed").err = cluster.Quote{Place: q.Place, Text: fatalLine(q.Text)}
		f.permanent = phrases().panic.MatchString(q.Text)
		return f
	}
	ask, m := f.advice, interpret(controllerPrefix.ReplaceAllString(q.Text, ""))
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

var (
	platformNamespace = regexp.MustCompile(`(?:^|[\s"'/=_(])(openshift-[a-z0-9-]*[a-z0-9])(?:[\s"'/(,:]|\.(?:\s|$)|$)`)
	// introduces fits a line that presents what follows, as against one that only mentions some name.
	introduces = regexp.MustCompile(`(?i):\W*$|^(?:\S+ ){0,4}\S+$|\b(?:logs?|logging|says?|saying|shows?|reports?|prints?|crash\w*)\b`)
	// repository fits the source of an operator in a stack.
	repository = regexp.MustCompile(`github\.com/openshift/(?:cluster-)?([a-z-]+?)(?:-operator)?/`)
)

// author returns whose a log is: by the command that printed it, by the words that
// introduce it, the nearest first, or by its stack.
func author(log cluster.Log, text string) (ref cluster.Ref, subject string) {
	if log.Pod != "" {
		return cluster.Ref{Kind: "Pod", Namespace: log.Namespace, Name: log.Pod}, "pod " + log.Pod
	}
	inNamespace := func(namespace string) (cluster.Ref, string) {
		return cluster.Ref{Kind: "Log", Namespace: namespace}, "a pod in " + namespace
	}
	if log.Namespace != "" {
		return inNamespace(log.Namespace)
	}
	for _, words := range append(filter(nearestFirst(log.Intro), introduces.MatchString), submatch(repository, log.Frame)+" operator") {
		if program, namespace := programIn(words); program != "" {
			return cluster.Ref{Kind: "Log", Namespace: namespace, Name: program}, program
		}
		if name := operatorIn(words); name != "" {
			p := profiles()[name]
			ref := cluster.Ref{Kind: "Log", Namespace: p.home(), Name: cmp.Or(append(slices.Clone(p.Workloads), name+"-operator")...)}
			return ref, "the " + name + " operator"
		}
		if namespace := namespaceIn(words); namespace != "" {
			return inNamespace(namespace)
		}
	}
	if namespace := namespaceIn(text); namespace != "" && strings.Contains(text, namespace+"/") {
		return inNamespace(namespace)
	}
	return cluster.Ref{Kind: "Log"}, "an unnamed program"
}

func nearestFirst(intro []string) []string {
	intro = slices.Clone(intro)
	slices.Reverse(intro)
	return intro
}

// namespaceIn returns the first of the operators' namespaces that a text names.
func namespaceIn(text string) string {
	for _, m := range platformNamespace.FindAllStringSubmatch(text, -1) {
		if ownerOf(m[1], "") != "" {
			return m[1]
		}
	}
	return ""
}

// ownerOf returns the operator that runs a workload or, with no name, any in a namespace.
func ownerOf(namespace, name string) string {
	for _, operator := range operatorNames() {
		if p := profiles()[operator]; p.runs(namespace, name) || name == "" && slices.Contains(p.Namespaces, namespace) {
			return operator
		}
	}
	return ""
}

func operatorNames() []string { return slices.Sorted(maps.Keys(profiles())) }

var word = regexp.MustCompile(`[a-z0-9][a-z0-9-]*`)

// programIn returns the last of the platform's programs that some words name, with its namespace.
func programIn(text string) (program, namespace string) {
	for _, w := range word.FindAllString(strings.ToLower(text), -1) {
		for _, p := range profiles() {
			for name, in := range p.Programs {
				if (w == name || strings.HasPrefix(w, name+"-")) && !strings.HasSuffix(w, "-operator") {
					program, namespace = name, in
				}
			}
		}
	}
	return program, namespace
}

// operatorIn returns the operator that some words name as one, unless they name several.
func operatorIn(text string) string {
	// A name may be written with spaces, so all of the text gets hyphens.
	joined := "-" + strings.Join(word.FindAllString(strings.ToLower(text), -1), "-") + "-"
	var named []string
	for _, name := range operatorNames() {
		forms := []string{
			"-" + strings.TrimSuffix(name, "-operator") + "-operator-", "-" + name + "-cluster-operator-", "-" + name + "-clusteroperator-",
			"-co-" + name + "-", "-clusteroperator-" + name + "-", "-clusteroperators-" + name + "-", "-cluster-operator-" + name + "-",
		}
		if slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(joined, form) }) {
			named = append(named, name)
		}
	}
	// One name may be part of another.
	longest := filter(named, func(name string) bool {
		return !slices.ContainsFunc(named, func(other string) bool { return other != name && strings.Contains(other, name) })
	})
	if len(longest) != 1 {
		return ""
	}
	return longest[0]
}

// speaker returns the operator whose condition some quoted text is, or "".
func speaker(log cluster.Log, text string) string {
	if log.Unit != "" || log.Pod != "" || logHeader.FindString(text) != "" {
		return ""
	}
	for _, name := range operatorNames() {
		if profiles()[name].speaks.MatchString(text) {
			return name
		}
	}
	if !controllerPrefix.MatchString(text) {
		return ""
	}
	for _, words := range nearestFirst(log.Intro) {
		if name := operatorIn(words); name != "" {
			return name
		}
	}
	return ownerOf(namespaceIn(text), "")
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
	if len(nameless) == 0 || len(named)+len(explained(others)) > 0 {
		return named
	}
	return []*fault{slices.MaxFunc(nameless, func(a, b *fault) int { return a.reason.weight() - b.reason.weight() })}
}

// presumeNeed lets an operator that the source does not show explain a fault, if
// that is a call to what it serves which got no answer.
func (t *tracer) presumeNeed(operator string, f *fault, said string) {
	unanswered := f.reason == Connection || f.reason.weight() < saysUnreachable && phrases().unanswered.MatchString(said)
	if !unanswered || len(f.deeper) > 0 || t.ListsAll("ClusterOperator", "") || phrases().shortfall.MatchString(said) {
		return
	}
	for _, name := range profiles()[operator].Needs {
		if !profiles()[name].serves.MatchString(said) {
			continue
		}
		if t.objects[operatorRef(name)] == nil {
			need := newFault(cluster.Object{Ref: operatorRef(name), Place: f.Place}, "the "+name+" operator", "", f.Since)
			need.is(f.reason, "serves what "+f.subject+" cannot reach").err = f.err
			f.deeper = []*fault{need.advises("Its conditions and pods would say whether it is at fault, or the way to it.",
				"oc adm inspect clusteroperator/{name}")}
		}
		return
	}
}
