package rootcause

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A fault is one thing that is wrong with one object. If deeper faults explain
// it, it is a link on their chains. Otherwise it is a cause, and the rest of its
// fields say which.
type fault struct {
	Link
	deeper []*fault

	reason Reason
	// crashes is set for a container that does not stay up. Its reason is Unknown until something says why.
	crashes bool
	// subject and predicate make the summary. The predicate starts with its verb.
	subject, predicate string
	err                cluster.Quote
	permanent          bool
	// advice may hold {name}, {namespace}, and {names} for all the objects that fold with this one.
	advice string
	// blames is as in a Cause.
	blames cluster.Ref
	// logged is a clause on the error that the object keeps logging, which it first did at loggedAt.
	logged   string
	loggedAt time.Time
	// log is the excerpt that has the error, if one does.
	log *cluster.Log
	// key is the same for causes that are one problem.
	key string
}

// newFault returns a fault that nothing explains yet.
func newFault(o cluster.Object, subject, predicate string, since time.Time) *fault {
	f := &fault{
		Link:    Link{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, Place: o.Place, Since: since},
		reason:  Unknown,
		subject: subject,
		key:     o.Kind + "/" + o.Namespace + "/" + o.Name,
	}
	return f.is(Unknown, predicate)
}

// is says what is wrong, both in the link and in the summary.
func (f *fault) is(reason Reason, predicate string) *fault {
	f.reason, f.predicate = reason, predicate
	f.Problem = f.subject + " " + predicate
	if f.Kind == "Pod" && f.Name != "" {
		f.Problem = "pod " + f.Name + " " + predicate
	}
	return f
}

// shows sets the link's evidence.
func (f *fault) shows(q cluster.Quote) *fault {
	if q.Text != "" {
		f.Evidence, f.Place = shorten(q.Text, evidenceLimit), cmp.Or(q.Place, f.Place)
	}
	return f
}

// quotes makes some words, whole, both the evidence and the error.
func (f *fault) quotes(q cluster.Quote) *fault {
	f.err = cluster.Quote{Place: q.Place, Text: shorten(q.Text, errorLimit)}
	return f.shows(q)
}

// failsWith makes an error the explanation: it gives the reason, the advice and what to fold with.
func (f *fault) failsWith(q cluster.Quote, m meaning) *fault {
	f.reason, f.permanent = m.reason, m.reason == InvalidObject
	f.err = cluster.Quote{Place: q.Place, Text: m.innermost()}
	f.advice = cmp.Or(m.advice, f.advice)
	if m.says != "" {
		f.predicate += " because " + m.says
	}
	if host := serviceHost().FindStringSubmatch(m.line); m.reason == Webhook && host != nil {
		f.blames = cluster.Ref{Kind: "Service", Namespace: host[2], Name: host[1]}
	}
	switch {
	case m.reason == MissingReference || m.reason == Quota:
		f.key = f.Namespace + "/" + m.says
	case m.what != "":
		f.key = m.says
	case m.reason != Unknown:
		f.key = shape(strings.ReplaceAll(f.err.Text, f.Name, ""))
	}
	return f
}

// linkAbove returns the fault's link on the way to a cause. A count of errors that
// began before that cause is left out, since not all of them are its doing.
func (f *fault) linkAbove(end *fault) Link {
	l := f.Link
	if f == end || !muchLater(end.Since, f.loggedAt, time.Minute) {
		l.Problem += f.logged
	}
	return l
}

// advises sets the next step: a sentence, and commands.
func (f *fault) advises(sentence string, commands ...string) *fault {
	f.advice = strings.Join(append([]string{sentence}, commands...), "\n  ")
	return f
}

// because adds deeper faults. One that leads nowhere never displaces an explanation.
func (f *fault) because(deeper ...*fault) *fault {
	all := slices.Concat(f.deeper, deeper)
	f.deeper = explained(all)
	if len(f.deeper) == 0 && f.reason == Unknown {
		f.deeper = all
	}
	return f
}

func (f *fault) isExplained() bool {
	if len(f.deeper) == 0 {
		return f.reason != Unknown
	}
	return slices.ContainsFunc(f.deeper, (*fault).isExplained)
}

// endsIn reports whether any of the fault's chains ends in such a cause.
func (f *fault) endsIn(such func(*fault) bool) bool {
	if len(f.deeper) == 0 {
		return such(f)
	}
	return slices.ContainsFunc(f.deeper, func(d *fault) bool { return d.endsIn(such) })
}

func explained(faults []*fault) []*fault { return filter(faults, (*fault).isExplained) }

func ofKind(faults []*fault, kinds ...string) []*fault {
	return filter(faults, func(f *fault) bool { return slices.Contains(kinds, f.Kind) })
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// variable is what differs between two occurrences of one error: any word with a digit.
var variable = lazily(`[\w.-]*\d[\w.-]*`)

func shape(text string) string { return variable().ReplaceAllString(text, "#") }

func words(c cluster.Condition) cluster.Quote { return cluster.Quote{Place: c.Place, Text: c.Message} }

// earliest returns the first of the times that are known.
func earliest(times ...time.Time) time.Time {
	times = filter(times, func(t time.Time) bool { return !t.IsZero() })
	if len(times) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

// muchLater reports whether two times are known, and the first is later by more than a margin.
func muchLater(a, b time.Time, margin time.Duration) bool {
	return !a.IsZero() && !b.IsZero() && a.Sub(b) > margin
}
