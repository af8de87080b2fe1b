package rootcause

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// inertia is how long an operator may put up with trouble before its conditions say so.
const inertia = 30 * time.Minute

// operator returns a fault for each of an operator's complaints that stands by
// itself or names its culprit. If none does, it looks further for one explanation of them all.
func (t *tracer) operator(o *cluster.Operator) []*fault {
	conditions := t.troubles(o)
	if len(conditions) == 0 {
		return nil
	}
	var faults []*fault
	for _, c := range complaints(conditions) {
		faults = append(faults, t.complaint(o, c))
	}
	standing := filter(faults, func(f *fault) bool {
		return f.isExplained() && (len(f.deeper) > 0 || f.reason.weight() == saysWhy)
	})
	// What one controller finds missing is as a rule what another has failed to write.
	failed := filter(faults, func(f *fault) bool { return f.reason == Error && specific().MatchString(f.err.Text) })
	isMissing := func(f *fault) bool { return f.reason == MissingReference && len(f.deeper) == 0 }
	if len(failed) > 0 && len(standing) > 0 && len(filter(standing, isMissing)) == len(standing) {
		return failed[:1]
	}
	if len(standing) > 0 {
		return standing
	}
	clearest := slices.MaxFunc(faults, func(a, b *fault) int {
		return cmp.Or(a.reason.weight()-b.reason.weight(), len(a.deeper)-len(b.deeper))
	})
	t.lookFurther(o, clearest, conditions)
	for _, f := range faults {
		if clearest.reason == Unknown && len(clearest.deeper) == 0 && statesFault(f.err.Text) && len(o.Unhealthy()) > 0 {
			f.reason, f.predicate, f.key = Error, "reports an error", shape(f.err.Text)
			return []*fault{f}
		}
	}
	return []*fault{clearest}
}

// statesFault reports whether a complaint says what is wrong, though it has none of the words of an error.
func statesFault(message string) bool {
	const fewestWords = 5
	p := phrases()
	return len(strings.Fields(message)) >= fewestWords && !aboutState().MatchString(message) &&
		!p.underWay.MatchString(message) && !p.well.MatchString(message) && !isSymptom(message)
}

// troubles returns the conditions that make an operator unhealthy. Progressing is
// one only if an update has stalled on it, or a finding names it.
func (t *tracer) troubles(o *cluster.Operator) cluster.Conditions {
	if bad := o.Unhealthy(); len(bad) > 0 {
		return bad
	}
	progressing := o.Conditions.Get("Progressing")
	stuck := t.Status.Stalled && slices.Contains(t.Status.StuckOn, o.Name)
	if progressing.IsTrue() && (stuck || slices.Contains(t.named, o.Ref) && !t.isRecent(progressing.Since)) {
		return cluster.Conditions{progressing}
	}
	if stuck {
		return cluster.Conditions{{Place: o.Place}}
	}
	return nil
}

var (
	controllerPrefix = lazily(`^(\w*(?:Degraded|Available|Progressing)): ?(?:[A-Z]\w+(?:Degraded|Available): )*`)
	// runOn fits the start of a line that has been joined to the one before, as in a table.
	runOn = lazily(`([^:\s]|\d:) ([A-Z]\w+(?:Degraded|Available): )`)
)

// complaints splits conditions by controller: library-go joins the messages of
// many in one, and puts the controller's name before each line.
func complaints(conditions cluster.Conditions) cluster.Conditions {
	var all cluster.Conditions
	for _, c := range conditions {
		last := ""
		for i, line := range strings.Split(runOn().ReplaceAllString(c.Message, "$1\n$2"), "\n") {
			controller := submatch(controllerPrefix(), line)
			line = controllerPrefix().ReplaceAllString(line, "")
			if i > 0 && (controller == "" || controller == last) {
				all[len(all)-1].Message += "\n" + line
				continue
			}
			last, c.Message = controller, line
			all = append(all, c)
		}
	}
	return all
}

var troubleWords = map[string]string{"Degraded": "degraded", "Available": "unavailable", "Progressing": "progressing"}

func (t *tracer) complaint(o *cluster.Operator, c cluster.Condition) *fault {
	trouble := cmp.Or(troubleWords[c.Type], "holding up the update")
	if c.Reason == onlyReported {
		trouble = "failing"
	}
	state := t.state(trouble, c.Since)
	// To be unavailable is the worse state, whichever condition says why.
	if available := o.Conditions.Get("Available"); available.IsFalse() {
		trouble, state = "unavailable", t.state("unavailable", available.Since)
	}
	f := newFault(o.Object, cmp.Or(o.Name, "an operator"), state, c.Since).shows(words(c))
	if f.predicate = "is " + trouble; o.Name != "" {
		f.subject = "the " + o.Name + " operator"
	}
	t.askForOperator(f, o)
	ask, m := f.advice, interpret(c.Message)
	if m.reason == NodeSelector && len(t.nodesOut("every", c.Since)) > 0 {
		m = meaning{reason: Unknown, line: m.line} // the nodes that it lacks may be those that are out
	}
	f.failsWith(words(c), m)
	if m.reason == Error {
		f.predicate = "reports an error"
	} else if m.reason == Connection && len(t.Logs) == 0 {
		f.advice += "\n" + ask
	}

	named := slices.Concat(t.mentioned(c.Message, t.belongsTo(o)), t.failedInstallers(o, c.Message))
	if m.reason.weight() < saysWhy {
		if m.reason == Error && !t.isAboutState(c.Message, named) {
			return f
		}
		return f.because(named...)
	}
	// A refusal names the object that was refused, which is then no deeper cause,
	// unless the operator is passing on that object's own trouble.
	alike := filter(slices.Concat(named, t.running(t.belongsTo(o))), func(d *fault) bool {
		return d.endsIn(func(end *fault) bool { return end.reason == m.reason })
	})
	return f.because(slices.Concat(alike, ofKind(named, "Pod", "Node"), t.behind(m, ""))...)
}

var aboutState = lazily(`(?i)\b(?:wait|ready|available|unhealthy|endpoints|progress|pods?\b|phase\b|install timeout)`)

// isAboutState reports whether an error is about how the objects that it names
// are doing. One about what went wrong in writing them does not make them its cause.
func (t *tracer) isAboutState(message string, named []*fault) bool {
	return aboutState().MatchString(message) || len(ofKind(named, "Pod", "Node", "MachineConfigPool")) > 0
}

var failingRevision = lazily(`failing on revision (\d+)`)

// failedInstallers returns the faults of each node's last installer pod, of a revision that is said to be failing.
func (t *tracer) failedInstallers(o *cluster.Operator, message string) []*fault {
	revision := submatch(failingRevision(), message)
	installers := filter(t.Pods, func(p cluster.Pod) bool {
		return revision != "" && strings.HasPrefix(p.Name, "installer-"+revision+"-") && t.belongsTo(o)(p.Ref)
	})
	var faults []*fault
	for _, p := range installers {
		isRetry := func(other cluster.Pod) bool {
			return other.Node == p.Node && other.Created.After(p.Created) && t.isSpent(other.Ref)
		}
		if !slices.ContainsFunc(installers, isRetry) {
			faults = append(faults, t.examine(p.Ref)...)
		}
	}
	return faults
}

// lookFurther explains an operator whose messages name no culprit: by its own
// workloads, the operators that it needs, the nodes that are out, or its log.
func (t *tracer) lookFurther(o *cluster.Operator, f *fault, conditions cluster.Conditions) {
	var said string
	for _, c := range conditions {
		said += c.Message + "\n"
	}
	lacksPods := phrases().shortfall.MatchString(said)
	repeated, hasRepeated := t.repeatedError(t.belongsTo(o), f.Since)

	own := filter(t.running(t.belongsTo(o)), func(d *fault) bool {
		switch {
		case isJob(t.top(d.Ref()).Kind):
			return strings.Contains(strings.ToLower(said), "job")
		case lacksPods:
			// If the messages say which workload is short of pods, it is not another.
			return len(ofKind(f.deeper, "Deployment", "DaemonSet", "StatefulSet")) == 0
		case d.endsIn(t.isBroken):
			return true
		case muchLater(d.Since, f.Since, recently):
			return false
		case f.reason == Unknown && !hasRepeated:
			return true
		case f.reason == Error:
			return !hasRepeated && !specific().MatchString(f.err.Text) && d.isExplained() && !t.isRecent(d.Since)
		default:
			return t.isDown(d.Ref())
		}
	})
	f.because(own...)
	if f.reason == Connection || strings.Contains(strings.ToLower(said), "endpoint") {
		f.because(t.deadServices(t.belongsTo(o))...)
	}
	if t.profile(o).Pools && (f.reason == Unknown || strings.Contains(strings.ToLower(said), "pool")) {
		for _, p := range t.Pools {
			f.because(t.examine(p.Ref)...)
		}
	}
	if lacksPods && len(explained(f.deeper)) == 0 && len(ofKind(own, "Pod")) == 0 {
		f.because(t.nodesOut(t.profile(o).RunsOn, f.Since)...)
	}
	if len(f.deeper) > 0 && f.isExplained() {
		return
	}
	if hasRepeated && (len(f.deeper) == 0 || t.isSteady(repeated, f.Since) && !f.endsIn(t.isBroken)) {
		f.deeper = nil
		t.repeats(f, repeated)
		said += repeated.Text
	}
	if f.reason == Unknown && len(explained(f.deeper)) == 0 {
		f.because(explained(filter(t.excerpts, func(d *fault) bool { return t.belongsTo(o)(d.Ref()) }))...)
	}
	if f.reason.weight() < saysWhy {
		t.blameNeeds(o, f, said)
		t.presumeNeed(o.Name, f, said)
	}
}

// isBroken reports whether a fault is one that no rollout brings about: a pod that is
// only slow, or that has no room yet, may have nothing to do with its operator's trouble.
func (t *tracer) isBroken(f *fault) bool {
	if f.crashes {
		return t.isLooping(f.Ref())
	}
	return !t.isRecent(f.Since) && slices.Contains([]Reason{
		Volume, ImageNotFound, ImageUnauthorized, RegistryUnreachable, RegistryUntrusted,
		Quota, Forbidden, Webhook, InvalidObject, MissingReference, NodeSelector,
	}, f.reason)
}

// isDown reports whether a workload has no ready pod.
func (t *tracer) isDown(ref cluster.Ref) bool {
	w, ok := t.objects[ref].(*cluster.Workload)
	return ok && w.Ready == 0
}

func (t *tracer) profile(o *cluster.Operator) profile {
	if p, ok := profiles()[o.Name]; ok {
		return p
	}
	return profile{Namespaces: o.Namespaces}
}

// belongsTo returns a test for an operator's own objects.
func (t *tracer) belongsTo(o *cluster.Operator) func(cluster.Ref) bool {
	p := t.profile(o)
	return func(ref cluster.Ref) bool {
		return p.runs(ref.Namespace, ref.Name) || p.Pools && ref.Kind == "MachineConfigPool"
	}
}

func (t *tracer) operatorOf(ref cluster.Ref) *cluster.Operator {
	for i := range t.Operators {
		if t.belongsTo(&t.Operators[i])(ref) {
			return &t.Operators[i]
		}
	}
	return nil
}

// askForOperator advises on the data that would take an operator's chain further.
func (t *tracer) askForOperator(f *fault, o *cluster.Operator) {
	if o.Name == "cluster-version" {
		f.advises("The ClusterVersion's conditions and history would say more.", "oc get clusterversion version -o yaml")
		return
	}
	if f.Evidence == "" && len(t.Pods) == 0 {
		f.advises("The operator's conditions would say more.", "oc get clusteroperator {name} -o yaml")
		return
	}
	f.advises("The operator's pods and their logs would say more.", "oc adm inspect clusteroperator/{name}")
	for _, log := range t.Logs {
		if t.belongsTo(o)(cluster.Ref{Namespace: log.Namespace, Name: log.Pod}) {
			f.advises("Its own resource may say more: that has a condition for each of its controllers.",
				"oc get clusteroperator {name} -o jsonpath='{.status.relatedObjects}'")
		}
	}
}
