package rootcause

import (
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// How operators and pools describe other objects.
var (
	reportedNotReady = lazily(`node "([^"]+)" not ready since (.+?) because (\w+) \((.*?)\)(?:, node "|\n|$)`)
	reportedDegraded = lazily(`(?s)^([a-z0-9.-]+) is reporting: \\*"(.*?)\\*"?(?:, |\)\]*)?$`)
	reportedPending  = lazily(`Pod "([^"]+)" cannot be scheduled: (0/\d+ nodes are available: .*?\.)(?: [A-Zp]|\)|$)`)
	reportedCrashing = lazily(`"/?([a-z0-9-]+)/[a-z0-9-]+" rollout is not making progress - pod (\S+) is in CrashLoopBackOff`)
	reportedPool     = lazily(`(?:MachineConfigPool|pool) ([a-z0-9-]+) is not ready, retrying\. Status: \(pool degraded: true`)
	reportedStart    = lazily(`failed to "StartContainer" for "([a-z0-9-]+)" with (\w+): "?(.*)`)
	reportedPod      = lazily(`([a-z0-9.-]+)_([a-z0-9-]+)\([0-9a-f-]+\)|pod="([a-z0-9-]+)/([a-z0-9.-]+)"`)
	reportedState    = lazily(`(?s)^([a-z0-9.-]+) container[ =]"([^"]+)" is (waiting|terminated): "?(\w+)"?(?::| -)? ?(.*)`)

	nodeReport      = lazily(`(?:^|, |: )Node (?:[a-z0-9.-]+ is reporting: )`)
	containerReport = lazily(`(?m)^(?:nodes/\S+ )?pods?/`)
)

// withReported returns a snapshot that also has the objects that conditions, events and
// quoted errors describe. With a paste or a dump of operators, that is all there is
// of them. An object that the source has itself is left as it is.
func withReported(s *cluster.Snapshot) *cluster.Snapshot {
	r := reports{*s}
	r.Operators, r.Pools, r.Nodes = slices.Clone(s.Operators), slices.Clone(s.Pools), slices.Clone(s.Nodes)
	r.Workloads, r.Pods, r.Logs = slices.Clone(s.Workloads), slices.Clone(s.Pods), slices.Clone(s.Logs)
	for i := range r.Logs {
		r.quotedEvents(&r.Logs[i])
	}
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

func (r *reports) degradedPool(c cluster.Condition) {
	name := submatch(reportedPool(), c.Message)
	if name != "" && !slices.ContainsFunc(r.Pools, func(p cluster.Pool) bool { return p.Name == name }) {
		c.Type, c.Status, c.Message = "Degraded", "True", c.Message[reportedPool().FindStringIndex(c.Message)[0]:]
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
		m := reportedNotReady().FindStringSubmatch(rest)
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
	starts := nodeReport().FindAllStringIndex(c.Message, -1)
	for i, at := range starts {
		end := len(c.Message)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		_, report, _ := strings.Cut(c.Message[at[0]:end], "Node ")
		if m := reportedDegraded().FindStringSubmatch(report); m != nil {
			r.addNode(m[1], c, cluster.Node{Config: "Degraded", ConfigReason: cluster.Quote{Place: c.Place, Text: m[2]}})
		}
	}
}

func (r *reports) pods(c cluster.Condition, owner profile) {
	var namespace string
	if len(owner.Namespaces) > 0 {
		namespace = owner.Namespaces[0]
	}
	for _, m := range reportedPending().FindAllStringSubmatch(c.Message, -1) {
		r.describePod(namespace, m[1], c, func(p *cluster.Pod) {
			p.Phase = "Pending"
			p.Conditions = cluster.Conditions{{Place: c.Place, Type: "PodScheduled", Status: "False", Message: m[2]}}
		})
	}
	for _, m := range reportedCrashing().FindAllStringSubmatch(c.Message, -1) {
		r.describePod(m[1], m[2], c, func(p *cluster.Pod) {
			state := cluster.State{Place: c.Place, Phase: cluster.Waiting, Reason: "CrashLoopBackOff"}
			p.Containers = []cluster.Container{{State: state}}
		})
	}
	for _, report := range containerReport().Split(c.Message, -1) {
		if m := reportedState().FindStringSubmatch(report); m != nil {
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
