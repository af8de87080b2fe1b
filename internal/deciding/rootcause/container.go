package rootcause

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// container finds what is wrong with one container, and reports whether anything is.
func (t *tracer) container(f *fault, p *cluster.Pod, c cluster.Container) bool {
	s := c.State
	said := cluster.Quote{Place: s.Place, Text: s.Message}
	switch {
	case strings.Contains(s.Reason, "Image") || s.Reason == "RegistryUnavailable":
		t.unpulled(f, p, c)
	case s.Reason == "CrashLoopBackOff", hasFailed(s), t.keepsRestarting(p, c):
		t.crashing(f, p, c)
	case s.Phase == cluster.Waiting && strings.HasSuffix(s.Reason, "Error") && s.Message != "":
		t.cannotStart(f, p, said)
	case s.Phase == cluster.Waiting:
		t.held(f, p)
	case s.Phase == cluster.Terminated || c.Ready || s.Phase == "":
		return false
	default:
		t.unready(f, p, c)
	}
	return true
}

func hasFailed(s cluster.State) bool {
	return s.Phase == cluster.Terminated && (s.ExitCode != 0 || s.Reason != "" && s.Reason != "Completed")
}

// keepsRestarting reports whether a container has restarted more than once in the last minutes.
func (t *tracer) keepsRestarting(p *cluster.Pod, c cluster.Container) bool {
	if c.Restarts < 2 || c.Init && c.State.Phase == cluster.Terminated || t.Now.IsZero() {
		return false
	}
	if !c.Last.Started.IsZero() {
		return t.isRecent(c.Last.Started) || !c.Ready && t.isRecent(c.Last.Finished) && c.Restarts > 2
	}
	// A table gives only the last restart, so the rate over the pod's life has to tell.
	age, ok := t.Age(p.Created)
	return ok && age < time.Duration(c.Restarts)*recently/2 && t.isRecent(cmp.Or(c.Last.Finished, p.Created))
}

// isLooping reports whether a pod has restarted more often than it does while waiting for a peer to start.
func (t *tracer) isLooping(ref cluster.Ref) bool {
	p, ok := t.objects[ref].(*cluster.Pod)
	return ok && slices.ContainsFunc(p.Containers, func(c cluster.Container) bool {
		return c.Restarts > 3 && (c.State.Reason == "CrashLoopBackOff" || t.keepsRestarting(p, c))
	})
}

// unpulled explains a container whose image cannot be pulled.
func (t *tracer) unpulled(f *fault, p *cluster.Pod, c cluster.Container) {
	f.is(Unknown, "cannot pull its image")
	candidates := []cluster.Quote{{Place: c.State.Place, Text: c.State.Message}}
	for _, w := range slices.Backward(t.warnings[p.Ref]) {
		if w.Reason != "Unhealthy" && strings.Contains(w.Text, "image") && (w.Container == "" || c.Name == "" || w.Container == c.Name) {
			candidates = append(candidates, w.Quote)
		}
	}
	f.quotes(cluster.Quote{Place: c.State.Place, Text: cmp.Or(c.State.Message, c.State.Reason)})
	q := slices.MaxFunc(candidates, func(a, b cluster.Quote) int {
		return pullError(a.Text).reason.weight() - pullError(b.Text).reason.weight()
	})
	if m := pullError(q.Text); m.reason != Unknown {
		f.shows(q).failsWith(q, m)
	}
}

// mirrorsFailed is how CRI-O reports the mirrors, before the source that a disconnected cluster cannot reach anyway.
var mirrorsFailed = lazily(`\(Mirrors also failed: \[(.*)\]\)`)

func pullError(text string) meaning {
	m := interpretLines(errorLines(cmp.Or(submatch(mirrorsFailed(), text), text)), true)
	if m.reason == DNS {
		m.reason = RegistryUnreachable
	}
	return m
}

// crashing explains a container that does not stay up: by its memory, a probe, or its last words.
func (t *tracer) crashing(f *fault, p *cluster.Pod, c cluster.Container) {
	run := c.Last
	if c.State.Phase == cluster.Terminated {
		run = c.State
	}
	f.crashes, f.Since = true, t.crashingSince(p, c, f.Since)
	f.Place = cmp.Or(run.Place, c.State.Place, f.Place)
	last := t.lastWords(p, c, run)
	logs := "oc logs {name} -n {namespace}"
	if validName().MatchString(c.Name) {
		logs += " -c " + c.Name
	}
	if c.Restarts > 0 || c.State.Phase == cluster.Waiting {
		logs += " --previous"
	}

	if run.Reason == "OOMKilled" {
		f.is(OutOfMemory, "runs out of memory"+inContainer(p, c)).quotes(cluster.Quote{Place: run.Place, Text: run.Reason})
		f.advises("It has no memory limit that is known here, so see what else uses the node's memory.",
			"oc adm top pods -A --sort-by=memory")
		if limit := c.Limits["memory"]; limit != "" {
			f.is(OutOfMemory, f.predicate+", at its limit of "+limit)
			f.advises("Raise the limit, or find what makes it grow.", logs)
		}
		return
	}
	if w, probe, ok := t.killedByProbe(p, c, run); ok && !phrases().fatal.MatchString(last.Text) {
		t.failsProbe(f, p, c, probe, w)
		return
	}

	f.is(Crash, "keeps crashing"+inContainer(p, c)).shows(last)
	// A pasted row may have no namespace, but the name of one of the platform's programs.
	if program, namespace := programIn(p.Name); p.Namespace == "" && last.Text != "" && strings.HasPrefix(p.Name, program+"-") {
		f.blames = cluster.Ref{Kind: "Log", Namespace: namespace}
	}
	f.advises("Start from this line. The rest of the last run's log has what led to it.", logs)
	if t.isSpent(p.Ref) || c.Restarts == 0 && c.State.Phase == cluster.Terminated {
		f.is(Crash, "has failed"+inContainer(p, c))
	} else if c.Restarts > 1 {
		f.Problem = fmt.Sprintf("pod %s has restarted %d times%s", p.Name, c.Restarts, inContainer(p, c))
	}
	f.err = cluster.Quote{Place: last.Place, Text: fatalLine(last.Text)}
	f.permanent = phrases().panic.MatchString(last.Text) || Classify(last.Text) == InvalidObject
	if phrases().panic.MatchString(last.Text) {
		f.predicate = "panics" + inContainer(p, c)
		f.advises("A panic is a defect in the program. Report it with the stack that follows this line.", logs)
	}
	if last.Text == "" {
		f.reason = Unknown
		f.advises("The log of its last run would say why.", logs)
	}
	if run.ExitCode != 0 {
		f.Problem += ", with exit code " + strconv.Itoa(run.ExitCode)
	}
}

// fatalLine returns a program's last words whole, if they fit.
func fatalLine(line string) string {
	if whole := strings.Join(errorLines(line), " "); len(whole) <= errorLimit {
		return shorten(whole, errorLimit)
	}
	return Innermost(line)
}

// inContainer names a container, where the pod's name does not.
func inContainer(p *cluster.Pod, c cluster.Container) string {
	if c.Name == "" || len(p.Containers) == 1 || strings.HasPrefix(p.Name, c.Name+"-") {
		return ""
	}
	return " in container " + c.Name
}

// crashingSince returns when a crash loop began. Each restart resets the pod's
// Ready condition, but the kubelet's back-off says how long so many restarts take.
func (t *tracer) crashingSince(p *cluster.Pod, c cluster.Container, notReady time.Time) time.Time {
	since := notReady
	if p.Conditions.Get("Ready").IsTrue() {
		since = c.Last.Started
	}
	if w, ok := t.warning(p.Ref, "BackOff"); ok && t.isRecent(w.Last) {
		since = earliest(since, w.First)
	}
	if strings.Contains(c.State.Message, "back-off 5m0s") && !t.Now.IsZero() {
		// The wait doubles from ten seconds, and reaches five minutes after as long again.
		const slowRestarts, wait = 5, 5 * time.Minute
		since = earliest(since, t.Now.Add(-time.Duration(max(min(c.Restarts, 10)-slowRestarts, 0)+1)*wait))
	}
	if since.Before(p.Created) {
		return p.Created
	}
	return since
}

// killedByProbe returns the probe for which the kubelet ended a container's last run.
func (t *tracer) killedByProbe(p *cluster.Pod, c cluster.Container, run cluster.State) (cluster.Warning, cluster.Probe, bool) {
	// A program that is told to stop exits cleanly or by the signal. Go's exit code for that is 2.
	signalled := slices.Contains([]int{0, 2, 137, 143}, run.ExitCode)
	for _, kind := range []string{"liveness", "startup"} {
		w, probe, ok := t.probeFailure(p, c, kind)
		if ok && (signalled || wrongPort(c, probe)) && !muchLater(run.Started, w.Last, recently) {
			return w, probe, true
		}
	}
	return cluster.Warning{}, cluster.Probe{}, false
}

// probeFailure returns the newest failure of one of a container's probes.
func (t *tracer) probeFailure(p *cluster.Pod, c cluster.Container, kind string) (cluster.Warning, cluster.Probe, bool) {
	probe := cluster.Probe{Kind: kind}
	if i := slices.IndexFunc(c.Probes, func(p cluster.Probe) bool { return p.Kind == kind }); i >= 0 {
		probe = c.Probes[i]
	} else if len(c.Probes) > 0 {
		return cluster.Warning{}, probe, false
	}
	for _, w := range slices.Backward(t.warnings[p.Ref]) {
		ours := w.Container == "" || c.Name == "" || w.Container == c.Name
		if w.Reason == "Unhealthy" && ours && strings.HasPrefix(strings.ToLower(w.Text), kind+" probe") {
			return w, probe, true
		}
	}
	return cluster.Warning{}, probe, false
}

// unready explains a container that runs, and is not ready.
func (t *tracer) unready(f *fault, p *cluster.Pod, c cluster.Container) {
	for _, kind := range []string{"readiness", "startup"} {
		w, probe, ok := t.probeFailure(p, c, kind)
		if ok && !muchLater(c.State.Started, w.Last, time.Minute) || wrongPort(c, probe) && !t.isNew(p) {
			t.failsProbe(f, p, c, probe, w)
			return
		}
	}
	if e, ok := t.containerError(p, c, f.Since); ok {
		f.is(Probe, "is not ready"+inContainer(p, c))
		f.logs(e)
	}
}

func (t *tracer) failsProbe(f *fault, p *cluster.Pod, c cluster.Container, probe cluster.Probe, w cluster.Warning) {
	predicate := "fails its " + probe.Kind + " probe" + inContainer(p, c)
	f.quotes(w.Quote).Since = earliest(f.Since, w.First)
	switch e, logged := t.containerError(p, c, f.Since); {
	case wrongPort(c, probe) && !strings.Contains(w.Text, "statuscode"):
		f.is(Probe, predicate+", which asks port "+probe.Port+" where the container has "+portList(c))
		f.advises("Point the probe at the port on which the container listens.")
	case strings.Contains(w.Text, "malformed HTTP response") || strings.Contains(w.Text, "HTTP response to HTTPS client"):
		f.is(Probe, predicate+", which speaks another protocol than the port does")
		f.advises("Give the probe the protocol that the container serves on that port.")
	case logged:
		f.is(Probe, predicate).logs(e)
	default:
		f.is(Probe, predicate)
		f.advises("See in its log why it does not answer. If it is only slow, give the probe more time.",
			"oc logs {name} -n {namespace} --all-containers")
	}
}

// logs makes a container's own error the explanation of its failed probe.
func (f *fault) logs(e cluster.Repeated) {
	f.shows(e.Quote).err = cluster.Quote{Place: e.Place, Text: fatalLine(e.Text)}
	f.advises("Start from this error, which it keeps logging.", "oc logs {name} -n {namespace} --all-containers")
}

// wrongPort reports whether a probe asks a port other than those that its container
// declares. That is legal, so it counts only if the container's other probes do not agree with it.
func wrongPort(c cluster.Container, probe cluster.Probe) bool {
	declared := slices.ContainsFunc(c.Ports, func(p cluster.Port) bool {
		return p.Name == probe.Port || strconv.Itoa(p.Number) == probe.Port
	})
	shared := slices.ContainsFunc(c.Probes, func(other cluster.Probe) bool {
		return other.Kind != probe.Kind && other.Port == probe.Port
	})
	return probe.Port != "" && len(c.Ports) > 0 && !declared && !shared
}

func portList(c cluster.Container) string {
	var ports []string
	for _, p := range c.Ports {
		ports = append(ports, strconv.Itoa(p.Number))
	}
	return list(slices.Compact(ports))
}
