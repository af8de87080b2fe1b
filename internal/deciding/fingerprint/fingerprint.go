// Package fingerprint reduces a failure to a line that is the same wherever that
// failure occurs, so that the bugs which have it can find each other.
//
// A print is the first of these that applies:
//
//   - the signature of a product bug;
//   - a panic's function and value;
//   - the cause's error with names and numbers masked, if it is specific;
//   - the cause's reason, workload and masked error, if its culprit is a workload's.
//
// Anything else is general: "connection refused" from an operator says that something
// is wrong, and not what. How many bugs have a print never matters, since a regression
// is common just when it is most worth knowing.
//
// Groups and what teams have taught are stored under prints, so a change to a print
// parts the bugs before it from those after.
package fingerprint

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Print stands for one failure.
type Print struct {
	// Text has a * for every name, address, number and time.
	Text string
	// General is set if unrelated failures may have it too.
	General bool
	// Signature is set if Text is the id of one that names a product bug.
	Signature bool
}

// Of returns the prints of one of a diagnosis's problems, the likeliest cause's first.
func Of(d diagnosis.Diagnosis, p diagnosis.Problem) []Print {
	if f := p.Finding; f != nil && f.Kind == finding.Bug {
		return []Print{{Text: f.ID, Signature: true}}
	}
	return OfCauses(d, p)
}

// OfCauses returns the prints that a problem has for as long as no signature names it.
func OfCauses(d diagnosis.Diagnosis, p diagnosis.Problem) []Print {
	var prints []Print
	for _, c := range p.Causes {
		if c.Culprit().Told && !strings.Contains(c.Error, " ") {
			continue // a reporter's words are no print, even with a pod's state among them
		}
		if next := ofCause(d.Result.Snapshot, c); !slices.Contains(prints, next) {
			prints = append(prints, next)
		}
	}
	return prints
}

func ofCause(s *cluster.Snapshot, c rootcause.Cause) Print {
	message := newMasker(s.Nodes).mask(c.Error)
	if function := panicked(s, c); function != "" {
		return Print{Text: "panic in " + function + ": " + strings.TrimPrefix(message, "panic: ")}
	}
	if core := specificPart(message); core != "" {
		return Print{Text: core}
	}
	culprit := c.Culprit()
	where := cmp.Or(maskNames(culprit.Name), strings.ToLower(culprit.Kind))
	if culprit.Namespace != "" {
		where = maskNames(culprit.Namespace) + "/" + family(culprit.Name)
	}
	text := strings.TrimSuffix(where+": "+string(c.Reason)+": "+message, ": ")
	tells := c.Reason == rootcause.OutOfMemory || !onlyComplains(message) && slices.Contains(ownFaults, c.Reason)
	return Print{Text: text, General: culprit.Namespace == "" || culprit.Told || !tells}
}

// ownFaults are the reasons that lie with a workload itself. Those of scheduling, storage
// and registries lie with one cluster's machines and surroundings.
var ownFaults = []rootcause.Reason{
	rootcause.Crash, rootcause.Forbidden, rootcause.InvalidObject, rootcause.MissingReference, rootcause.Error,
}

// instance is what tells one pod of a workload from another: a hash, a number or a node's name.
var instance = regexp.MustCompile(`-(?:[a-z]*\d|[bcdfghjklmnpqrstvwxz]{5,10}(?:-|$)|(?:ip|master|worker)\b).*`)

func family(pod string) string { return instance.ReplaceAllString(pod, "") }

// frameNoise is what varies in a frame between builds: arguments, the numbers of
// closures, and the offset.
var frameNoise = regexp.MustCompile(`(?:\.func\d+(?:\.\d+)*)?(?:\([^()]*\))?(?: \+0x[0-9a-f]+)?$`)

// panicked returns the function in which a cause's error is a panic, or "".
func panicked(s *cluster.Snapshot, c rootcause.Cause) string {
	for _, log := range s.Logs {
		if log.Frame != "" && log.Fatal.Place == c.ErrorAt {
			function := frameNoise.ReplaceAllString(log.Frame, "")
			return function[strings.LastIndexByte(function, '/')+1:]
		}
	}
	return ""
}
