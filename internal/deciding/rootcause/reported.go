package rootcause

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// How operators and pools describe other objects.
var (
	reportedNotReady = regexp.MustCompile(`node "([^"]+)" not ready since (.+?) because (\w+) \((.*?)\)(?:, node "|\n|$)`)
	reportedDegraded = regexp.MustCompile(`(?s)^([a-z0-9.-]+) is reporting: \\*"(.*?)\\*"?(?:, |\)\]*)?$`)
	reportedPending  = regexp.MustCompile(`Pod "([^"]+)" cannot be scheduled: (0/\d+ nodes are available: .*?\.)(?: [A-Zp]|\)|$)`)
	reportedCrashing = regexp.MustCompile(`"/?([a-z0-9-]+)/[a-z0-9-]+" rollout is not making progress - pod (\S+) is in CrashLoopBackOff`)
	reportedPool     = regexp.MustCompile(`(?:MachineConfigPool|pool) ([a-z0-9-]+) is not ready, retrying\. Status: \(pool degraded: true`)
	reportedStart    = regexp.MustCompile(`failed to "StartContainer" for "([a-z0-9-]+)" with (\w+): "?(.*)`)
	reportedPod      = regexp.MustCompile(`([a-z0-9.-]+)_([a-z0-9-]+)\([0-9a-f-]+\)|pod="([a-z0-9-]+)/([a-z0-9.-]+)"`)
	reportedState    = regexp.MustCompile(`(?s)^([a-z0-9.-]+) container[ =]"([^"]+)" is (waiting|terminated): "?(\w+)"?(?::| -)? ?(.*)`)

	nodeReport      = regexp.MustCompile(`(?:^|, |: )Node (?:[a-z0-9.-]+ is reporting: )`)
	containerReport = regexp.MustCompile(`(?m)^(?:nodes/\S+ )?pods?/`)
)

// withReported returns a snapshot that also has the objects that conditions, events and
// quoted errors describe. With a paste or a dump of operators, that is all there is
// of them. An object that the source has itself is left as it is.
func withReported(s *cluster.Snapshot) *cluster.Snapshot {
	r := reports{*s}
	r.Operators, r.Pools, r.Nodes = slices.Clone(s.Operators), slices.Clone(s.Pools), slices.Clone(s.Nodes)
	r.Workloads, r.Pods, r.Logs = slices.Clone(s.Workloads), slices.Clone(s.Pods), slices.Clone(s.Logs)
	r.warnedOf()
	for i := range r.Logs {
		r.quotedIn(&r.Logs[i])
	}
	if s.Version != nil && len(r.Operators) == 0 && s.Install == nil {
		r.awaited(words(s.Version.Conditions.Get("Failing")))
	}
	for _, p := range s.Pools {
		if c := p.Conditions.Get("NodeDegraded"); c.IsTrue() {
			r.degradedNodes(c)
		}
	}
	for _, o := range r.Operators {
		for _, c := range complaints(o.Unhealthy()) {
			r.degradedPool(c)
			r.notReadyNodes(c)
			r.degradedNodes(c)
			r.pods(c, profiles()[o.Name])
		}
	}
	return &r.Snapshot
}

type reports struct{ cluster.Snapshot }

// fewWarnings is as many events as a person picks out. A whole list has some on any healthy cluster.
const fewWarnings = 10

// warnedOf adds the objects of a source that has nothing but a few events.
func (r *reports) warnedOf() {
	if len(r.Operators)+len(r.Workloads)+len(r.Pods) > 0 || len(r.Warnings) > fewWarnings {
		return
	}
	r.Warnings = slices.Clone(r.Warnings)
	for i := range r.Warnings {
		w := &r.Warnings[i]
		if w.Reason == "FailedCreate" && w.About.Name != "" {
			r.Workloads = append(r.Workloads, cluster.Workload{Object: cluster.Object{Ref: w.About, Place: w.Place}, Desired: 1})
		}
		state, tellsOfPod := warnedStates[w.Reason]
		if w.About.Kind = cmp.Or(w.About.Kind, "Pod"); !tellsOfPod || w.About.Kind != "Pod" {
			continue
		}
		if strings.Contains(w.Text, "pull") || strings.Contains(w.Text, "Pull") {
			state = "ErrImagePull"
		}
		r.describePod(w.About.Namespace, w.About.Name, cluster.Condition{Place: w.Place}, func(p *cluster.Pod) {
			if p.Phase = "Pending"; state != "" {
				p.Containers = []cluster.Container{{State: cluster.State{Place: w.Place, Phase: cluster.Waiting, Reason: state}}}
			}
		})
	}
}

// warnedStates has, by the reason of an event, what its pod's container waits for.
var warnedStates = map[string]string{
	"FailedScheduling": "", "FailedMount": "", "FailedAttachVolume": "", "FailedCreatePodSandBox": "", "Failed": "",
	"BackOff": "CrashLoopBackOff",
}

// quotedIn takes from an excerpt what is an operator's condition, or tells of a pod, and adds that object.
func (r *reports) quotedIn(log *cluster.Log) {
	if !log.Excerpt || r.Install != nil {
		return
	}
	// The lines of one condition stand together, and any of them may give its operator away.
	var common string
	for _, e := range log.Errors {
		common = cmp.Or(common, speaker(*log, e.Text))
	}
	log.Errors = slices.DeleteFunc(slices.Clone(log.Errors), func(e cluster.Repeated) bool {
		name := speaker(*log, e.Text)
		if name == "" && controllerPrefix.MatchString(e.Text) {
			name = common
		}
		if name != "" && !phrases().well.MatchString(e.Text) {
			r.addComplaint(name, e.Quote)
		}
		return name != "" || r.quotedPod(e.Quote) || r.awaited(e.Quote)
	})
}

// awaited adds the operators that the ClusterVersion only says it waits for, and reports whether there are any.
func (r *reports) awaited(q cluster.Quote) bool {
	names := filter(cluster.AwaitedIn(q.Text), func(name string) bool { return profiles()[name].Namespaces != nil })
	for _, name := range names {
		r.addComplaint(name, cluster.Quote{Place: q.Place})
	}
	return len(names) > 0
}

// addComplaint adds a line to an operator's condition, unless the source shows that condition to be well.
func (r *reports) addComplaint(name string, q cluster.Quote) {
	i := slices.IndexFunc(r.Operators, func(o cluster.Operator) bool { return o.Name == name })
	if i < 0 {
		i = len(r.Operators)
		r.Operators = append(r.Operators, cluster.Operator{Object: cluster.Object{Ref: operatorRef(name), Place: q.Place}})
	}
	o := &r.Operators[i]
	c := cluster.Condition{Place: q.Place, Type: "Degraded", Status: "True", Message: q.Text}
	switch prefix := submatch(controllerPrefix, q.Text); {
	case strings.HasSuffix(prefix, "Available"):
		c.Type, c.Status = "Available", "False"
	case prefix == "":
		c.Reason = onlyReported
	}
	o.Conditions = slices.Clone(o.Conditions)
	switch at := slices.IndexFunc(o.Conditions, func(own cluster.Condition) bool { return own.Type == c.Type }); {
	case at < 0:
		o.Conditions = append(o.Conditions, c)
	case o.Conditions[at].Message == "" && o.Conditions[at].Status == c.Status:
		o.Conditions[at].Place, o.Conditions[at].Message = c.Place, c.Message
	case o.Conditions[at].Status == c.Status:
		o.Conditions[at].Message += "\n" + c.Message
	}
}

// quotedPod adds the pod that the scheduler or the kubelet tells of, and reports whether there is one.
func (r *reports) quotedPod(q cluster.Quote) bool {
	text, at := escapedQuote.ReplaceAllString(q.Text, `"`), cluster.Condition{Place: q.Place}
	if refusal := schedulerSays.FindString(text); refusal != "" && len(r.Pods) == 0 {
		r.describePod("", "", at, func(p *cluster.Pod) {
			p.Conditions = cluster.Conditions{{Place: q.Place, Type: "PodScheduled", Status: "False", Message: refusal}}
		})
		return true
	}
	start, pod := reportedStart.FindStringSubmatch(text), reportedPod.FindStringSubmatch(text)
	if start == nil || pod == nil {
		return false
	}
	r.describePod(pod[2]+pod[3], pod[1]+pod[4], at, func(p *cluster.Pod) {
		setState(p, start[1], cluster.State{Place: q.Place, Phase: cluster.Waiting, Reason: start[2], Message: start[3]})
	})
	return true
}

var schedulerSays = regexp.MustCompile(`0/\d+ nodes are available: .*`)

func (r *reports) degradedPool(c cluster.Condition) {
	name := submatch(reportedPool, c.Message)
	if name != "" && !slices.ContainsFunc(r.Pools, func(p cluster.Pool) bool { return p.Name == name }) {
		c.Type, c.Status, c.Message = "Degraded", "True", c.Message[reportedPool.FindStringIndex(c.Message)[0]:]
		ref := cluster.Ref{Kind: "MachineConfigPool", Name: name}
		r.Pools = append(r.Pools, cluster.Pool{Object: cluster.Object{Ref: ref, Place: c.Place, Conditions: cluster.Conditions{c}}})
	}
}

func (r *reports) addNode(name string, c cluster.Condition, n cluster.Node) {
	if !slices.ContainsFunc(r.Nodes, func(have cluster.Node) bool { return have.Name == name }) {
		n.Ref, n.Place = nodeRef(name), c.Place
		r.Nodes = append(r.Nodes, n)
	}
}

func (r *reports) notReadyNodes(c cluster.Condition) {
	for rest := c.Message; ; {
		m := reportedNotReady.FindStringSubmatch(rest)
		if m == nil {
			return
		}
		since, _ := time.Parse("2006-01-02 15:04:05 -0700 MST", m[2]) // Without it, the node has no age.
		n := cluster.Node{Roles: []string{"master"}}
		n.Conditions = cluster.Conditions{
			{Place: c.Place, Type: "Ready", Status: "False", Reason: m[3], Message: m[4], Since: since.UTC()},
		}
		r.addNode(m[1], c, n)
		_, rest, _ = strings.Cut(rest, `"`+m[1]+`" not ready since`)
	}
}

func (r *reports) degradedNodes(c cluster.Condition) {
	starts := nodeReport.FindAllStringIndex(c.Message, -1)
	for i, at := range starts {
		end := len(c.Message)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		_, report, _ := strings.Cut(c.Message[at[0]:end], "Node ")
		if m := reportedDegraded.FindStringSubmatch(report); m != nil {
			r.addNode(m[1], c, cluster.Node{Config: "Degraded", ConfigReason: cluster.Quote{Place: c.Place, Text: m[2]}})
		}
	}
}

func (r *reports) pods(c cluster.Condition, owner profile) {
	var namespace string
	if len(owner.Namespaces) > 0 {
		namespace = owner.Namespaces[0]
	}
	for _, m := range reportedPending.FindAllStringSubmatch(c.Message, -1) {
		r.describePod(namespace, m[1], c, func(p *cluster.Pod) {
			p.Phase = "Pending"
			p.Conditions = cluster.Conditions{{Place: c.Place, Type: "PodScheduled", Status: "False", Message: m[2]}}
		})
	}
	for _, m := range reportedCrashing.FindAllStringSubmatch(c.Message, -1) {
		r.describePod(m[1], m[2], c, func(p *cluster.Pod) {
			state := cluster.State{Place: c.Place, Phase: cluster.Waiting, Reason: "CrashLoopBackOff"}
			p.Containers = []cluster.Container{{State: state}}
		})
	}
	for _, report := range containerReport.Split(c.Message, -1) {
		if m := reportedState.FindStringSubmatch(report); m != nil {
			state := cluster.State{Place: c.Place, Phase: cluster.RunPhase(m[3]), Reason: m[4], Message: m[5]}
			r.describePod(namespace, m[1], c, func(p *cluster.Pod) { setState(p, m[2], state) })
		}
	}
}

// describePod changes the pod that a condition has reported, unless the source has that pod itself.
func (r *reports) describePod(namespace, name string, c cluster.Condition, change func(*cluster.Pod)) {
	i := slices.IndexFunc(r.Pods, func(p cluster.Pod) bool { return p.Name == name })
	if i < 0 {
		i = len(r.Pods)
		ref := cluster.Ref{Kind: "Pod", Namespace: namespace, Name: name}
		r.Pods = append(r.Pods, cluster.Pod{Object: cluster.Object{Ref: ref, Place: c.Place}, Reason: onlyReported})
	}
	if r.Pods[i].Reason == onlyReported {
		change(&r.Pods[i])
	}
}

// onlyReported marks a pod that is known only from what is said of it, and a condition whose type is not known.
const onlyReported = "Reported"

func setState(p *cluster.Pod, container string, state cluster.State) {
	i := slices.IndexFunc(p.Containers, func(c cluster.Container) bool { return c.Name == container })
	if i < 0 {
		i = len(p.Containers)
		p.Containers = append(p.Containers, cluster.Container{Name: container})
	}
	c := &p.Containers[i]
	if state.Phase == cluster.Terminated {
		c.Last = state
	}
	if c.State.Phase != cluster.Waiting {
		c.State = state
	}
}
