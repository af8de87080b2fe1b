package rootcause

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// What a reporter says has failed is the last resort. It gives an owner and the data to
// ask for, but no news, so its faults are marked as told.

// podState fits the cluster's word for what holds a pod back, which is all that some reporters pass on.
var podState = lazily(`(?i)\b(?:(?:CrashLoop|ImagePull)BackOff|ErrImagePull|CreateContainer\w*Error|OOMKilled)\b`)

var circumstance = lazily(` (?:when|after|since|once|from the) .*`)

// mainClause returns what a sentence says has failed, without when or where it did.
func mainClause(sentence string) string { return circumstance().ReplaceAllString(sentence, "") }

// toldFaults returns the fault of the first part that the reporter complains of.
func (t *tracer) toldFaults() []*fault {
	for _, q := range t.Told {
		if ref, subject := partIn(mainClause(q.Text)); subject != "" && t.operatorOf(ref) == nil {
			f := newFault(cluster.Object{Ref: ref}, subject, "is said to fail", time.Time{}).shows(q)
			f.err = cluster.Quote{Place: q.Place, Text: podState().FindString(q.Text)}
			return []*fault{f.asTold()}
		}
	}
	return nil
}

// nameAsTold gives an error that has no author to the part that is named nearest to it.
// At each distance a name counts before mere vocabulary.
func (t *tracer) nameAsTold(f *fault) {
	var context, told []string
	for _, log := range t.Logs {
		for _, sentence := range log.Context {
			context = append(context, mainClause(sentence))
		}
	}
	for _, q := range t.Told {
		told = append(told, mainClause(q.Text))
	}
	if len(context)+len(told) > 0 && t.Install == nil {
		// The title says what the report is about. A later sentence may be of some other trouble.
		title, rest := context[:min(len(context), 1)], context[min(len(context), 1):]
		near := slices.Concat([]string{f.Evidence}, filter(nearestFirst(f.log.Intro), introduces().MatchString), title)
		for _, texts := range [][]string{near, told, slices.Concat(textsOf(f.log.Tail), rest)} {
			if t.nameBy(f, partIn, texts) || t.nameBy(f, phrases().topics.find, texts) {
				return
			}
		}
	}
	if _, subject := phrases().hints.find(f.Evidence); subject != "" {
		f.rename(subject)
	}
}

func textsOf(quotes []cluster.Quote) (texts []string) {
	for _, q := range quotes {
		texts = append(texts, q.Text)
	}
	return texts
}

// nameBy gives a fault to the first part that is found in some texts, and reports whether there is one.
func (t *tracer) nameBy(f *fault, find func(string) (cluster.Ref, string), texts []string) bool {
	for _, text := range texts {
		if ref, subject := find(text); subject != "" && t.operatorOf(ref) == nil {
			f.Kind, f.Namespace, f.Name = ref.Kind, ref.Namespace, ref.Name
			f.rename(subject)
			f.asTold()
			return true
		}
	}
	return false
}

func (f *fault) rename(subject string) {
	f.subject, f.Problem = subject, subject+strings.TrimPrefix(f.Problem, f.subject)
}

func (f *fault) asTold() *fault {
	if f.Told = true; f.Kind == "Unit" {
		return f.advises("The machine's journal would say why.", "journalctl -b")
	}
	if f.Namespace == "" {
		return f.advises("Its whole log would say more.")
	}
	return f.advises("Its pods and their logs would say why.", "oc adm inspect ns/{namespace}")
}

var conditionName = lazily(`\b[A-Z]\w+(?:Degraded|Available)\b`)

// partIn returns the part of the platform that some words name, if any.
func partIn(text string) (ref cluster.Ref, subject string) {
	if name := operatorIn(text); name != "" {
		return operatorsLog(name)
	}
	if name := speaker(cluster.Log{}, conditionName().FindString(text)+": "); name != "" {
		return operatorsLog(name)
	}
	if ref, subject := phrases().parts.find(text); subject != "" {
		return ref, subject
	}
	if program, namespace := programIn(text); program != "" {
		return cluster.Ref{Kind: "Log", Namespace: namespace, Name: program}, program
	}
	if namespace := namespaceIn(text); namespace != "" {
		return cluster.Ref{Kind: "Log", Namespace: namespace}, "a pod in " + namespace
	}
	return cluster.Ref{}, ""
}
