package rootcause

import (
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// What a reporter says has failed is the last resort. It gives an owner and the data to
// ask for, but no news, so its faults are marked as told.

// toldFaults returns the fault of the first part that the reporter complains of.
func (t *tracer) toldFaults() []*fault {
	for _, q := range t.Told {
		if ref, subject := partIn(q.Text); subject != "" && t.operatorOf(ref) == nil {
			f := newFault(cluster.Object{Ref: ref}, subject, "is said to fail", time.Time{}).shows(q)
			return []*fault{f.asTold()}
		}
	}
	return nil
}

// nameAsTold gives an error that has no author to the part that it, or else the reporter, names.
func (t *tracer) nameAsTold(f *fault) {
	if len(t.Told) == 0 || t.Install != nil {
		return
	}
	for _, q := range append([]cluster.Quote{f.err}, t.Told...) {
		if ref, subject := partIn(q.Text); subject != "" && t.operatorOf(ref) == nil {
			f.Kind, f.Namespace, f.Name = ref.Kind, ref.Namespace, ref.Name
			f.rename(subject)
			f.asTold()
			return
		}
	}
}

func (f *fault) asTold() *fault {
	if f.Told = true; f.Kind == "Unit" {
		return f.advises("The machine's journal would say why.", "journalctl -b")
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
	for _, p := range phrases().parts {
		switch {
		case !p.match.MatchString(text):
		case p.Unit != "":
			return cluster.Ref{Kind: "Unit", Name: p.Unit}, p.Is
		default:
			return cluster.Ref{Kind: "Log", Namespace: p.Namespace}, p.Is
		}
	}
	if program, namespace := programIn(text); program != "" {
		return cluster.Ref{Kind: "Log", Namespace: namespace, Name: program}, program
	}
	if namespace := namespaceIn(text); namespace != "" {
		return cluster.Ref{Kind: "Log", Namespace: namespace}, "a pod in " + namespace
	}
	return cluster.Ref{}, ""
}
