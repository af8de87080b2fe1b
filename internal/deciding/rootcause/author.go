package rootcause

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

var (
	platformNamespace = lazily(`(?:^|[\s"'/=_(])(openshift-[a-z0-9-]*[a-z0-9])(?:[\s"'/(,:]|\.(?:\s|$)|$)`)
	// introduces fits a line that presents what follows, as against one that only mentions some name.
	introduces = lazily(`(?i):\W*$|^(?:\S+ ){0,4}\S+$|\b(?:logs?|logging|says?|saying|shows?|reports?|prints?|crash\w*)\b|` +
		`\bdegraded\b|\boperator (?:is )?(?:unavailable|not available|fail|stuck|broken)|\b(?:is|comes?) from\b`)
	product = lazily(`(?i)\b(?:openshift|okd|ocp)`)
	// address fits a host's name or a URL, whose parts name no author.
	address = lazily(`\S+\.[a-z]\S*\.[a-z]\S*`)
	operand = lazily(`\b([a-z-]+) (?:pods?|containers?|logs?)\b`)
	// repository fits the source of an operator in a stack.
	repository = lazily(`github\.com/openshift/(?:cluster-)?([a-z-]+?)(?:-operator)?/`)
)

// author returns whose a log is: by the command that printed it, by the words that
// introduce it, the nearest first, by its stack, or by the words of its other lines.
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
	if ref, subject := phrases().authors.find(text); subject != "" {
		return ref, subject
	}
	isOurs := product().MatchString(strings.Join(log.Intro, "\n"))
	for _, words := range append(filter(nearestFirst(log.Intro), introduces().MatchString), submatch(repository(), log.Frame)+" operator") {
		if program, namespace := programIn(words); program != "" {
			return cluster.Ref{Kind: "Log", Namespace: namespace, Name: program}, program
		}
		if name := operatorIn(words); name != "" {
			return operatorsLog(name)
		}
		if namespace := namespaceIn(words); namespace != "" {
			return inNamespace(namespace)
		}
		if name, namespace := operandIn(words); isOurs && name != "" {
			return cluster.Ref{Kind: "Log", Namespace: namespace, Name: name}, name
		}
	}
	if namespace := namespaceIn(text); namespace != "" &&
		(strings.Contains(text, namespace+"/") || strings.Contains(text, "in namespace: "+namespace)) {
		return inNamespace(namespace)
	}
	for _, q := range log.Tail {
		if ref, subject := phrases().authors.find(q.Text); ref.Namespace != "" {
			return ref, subject
		}
	}
	return cluster.Ref{Kind: "Log"}, unnamed
}

const unnamed = "an unnamed program"

func operatorsLog(name string) (ref cluster.Ref, subject string) {
	p := profiles()[name]
	workload := cmp.Or(append(slices.Clone(p.Workloads), name+"-operator")...)
	return cluster.Ref{Kind: "Log", Namespace: p.home(), Name: workload}, "the " + name + " operator"
}

// nearestFirst returns the sentences of an introduction, from the last to the first.
func nearestFirst(intro []string) []string {
	sentences := sentenceEnd().Split(strings.Join(intro, "\n"), -1)
	slices.Reverse(sentences)
	return sentences
}

var sentenceEnd = lazily(`\n|\b\. `)

// namespaceIn returns the first of the operators' namespaces that a text names.
func namespaceIn(text string) string {
	for _, m := range platformNamespace().FindAllStringSubmatch(text, -1) {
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

var word = lazily(`[a-z0-9][a-z0-9-]*`)

// programIn returns the last of the platform's programs that some words name, with its namespace.
func programIn(text string) (program, namespace string) {
	for _, w := range word().FindAllString(address().ReplaceAllString(strings.ToLower(text), ""), -1) {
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

// operandIn returns the operand whose pod or log some words name. Other products have one of the same name.
func operandIn(text string) (name, namespace string) {
	for _, m := range operand().FindAllStringSubmatch(strings.ToLower(text), -1) {
		for _, p := range profiles() {
			if p.Operand == m[1] {
				return m[1], p.Namespaces[0]
			}
		}
	}
	return "", ""
}

// operatorIn returns the operator that some words name as one, unless they name several.
func operatorIn(text string) string {
	// A name may be written with spaces, so all of the text gets hyphens.
	joined := "-" + strings.Join(word().FindAllString(strings.ToLower(text), -1), "-") + "-"
	var named []string
	for _, name := range operatorNames() {
		forms := []string{
			"-" + strings.TrimSuffix(name, "-operator") + "-operator-", "-" + name + "-cluster-operator-", "-" + name + "-clusteroperator-",
			"-co-" + name + "-", "-clusteroperator-" + name + "-", "-clusteroperators-" + name + "-", "-cluster-operator-" + name + "-",
			"-" + name + "-co-", "-operator-" + name + "-is-", "-" + name + "-is-degraded-", "-" + name + "-degraded-",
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
	if log.Unit != "" || log.Pod != "" || logHeader().FindString(text) != "" {
		return ""
	}
	for _, name := range operatorNames() {
		if profiles()[name].speaks.MatchString(text) || strings.HasPrefix(text, "Cluster Operator "+name+" is ") {
			return name
		}
	}
	if !controllerPrefix().MatchString(text) {
		return ""
	}
	for _, words := range nearestFirst(log.Intro) {
		if name := operatorIn(words); name != "" {
			return name
		}
	}
	return ownerOf(namespaceIn(text), "")
}
