package octext

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

func (b *builder) podRow(r *row) {
	p := b.pods.get(b, r.ref)
	p.Deleted = time.Time{}
	b.rowObject(&p.Object, r)
	p.IP, p.Node = cmp.Or(r.cell("IP"), p.IP), cmp.Or(r.cell("NODE"), p.Node)

	ready, total, _ := strings.Cut(r.cell("READY"), "/")
	restarts, lastRestart, _ := strings.Cut(r.cell("RESTARTS"), "(")
	status, isInit := strings.CutPrefix(r.cell("STATUS"), "Init:")
	all := cluster.Container{Init: isInit, Ready: ready == total && number(total) > 0, Restarts: number(restarts)}
	if finished := b.ago(strings.TrimSuffix(lastRestart, " ago)")); !finished.IsZero() {
		all.Last = cluster.State{Place: r.Place, Phase: cluster.Terminated, Finished: finished}
	}
	phase, reason := readStatus(status, &all, number(ready) > 0)
	if all.State.Phase != "" {
		all.State.Place = r.Place
	}
	if p.Phase = cmp.Or(phase, p.Phase); p.Reason != reason {
		p.Reason, p.Message = reason, cluster.Quote{}
	}
	mergeContainers(p, all, number(ready))
	if all.Ready {
		p.Conditions = slices.DeleteFunc(p.Conditions, cluster.Condition.IsFalse)
	}
	setCondition(&p.Object, cluster.Condition{Place: r.Place, Type: "Ready", Status: truth(all.Ready)})
}

func truth(holds bool) string {
	if holds {
		return "True"
	}
	return "False"
}

var (
	// These reasons are the pod's own, those a run's that has ended, and the rest a waiting container's.
	podFailed = lazily(`^(?:Evicted|OutOf\w+|NodeAffinity|NodePorts|(?:Node)?Shutdown|Terminated|Preempting|` +
		`UnexpectedAdmissionError|TopologyAffinityError|SysctlForbidden)$`)
	runEnded = lazily(`^(?:Error|OOMKilled|ContainerCannotRun|StartError|ContainerStatusUnknown|DeadlineExceeded|` +
		`(?:ExitCode|Signal):\d+)$`)
)

// readStatus undoes the STATUS column, which is the pod's phase, its reason, or the
// reason of one container. It sets the container's state, and returns the pod's.
func readStatus(status string, c *cluster.Container, someReady bool) (phase, reason string) {
	phase = "Running"
	if c.Init || c.Restarts == 0 && !someReady {
		phase = "Pending"
	}
	switch {
	case status == "Pending", status == "Failed", status == "Unknown", status == "Succeeded":
		return status, ""
	case status == "Terminating":
		return "", ""
	case status == "SchedulingGated":
		return "Pending", status
	case status == "NodeLost":
		return "Unknown", status
	case podFailed().MatchString(status):
		return "Failed", status
	case status == "Running", status == "NotReady":
		c.State.Phase, phase = cluster.Running, "Running"
	case strings.Contains(status, "/"): // so many init containers have finished
		c.State = cluster.State{Phase: cluster.Waiting, Reason: "PodInitializing"}
	case status == "Completed":
		c.State = cluster.State{Phase: cluster.Terminated, Reason: status}
		if !someReady {
			phase = "Succeeded"
		}
	case runEnded().MatchString(status):
		c.State = cluster.State{Phase: cluster.Terminated, Reason: status}
		c.State.ExitCode = number(strings.TrimPrefix(status, "ExitCode:"))
		if phase == "Pending" && !c.Init {
			phase = "Failed"
		}
	default:
		c.State = cluster.State{Phase: cluster.Waiting, Reason: status}
	}
	return phase, ""
}

// mergeContainers brings described containers up to date with a later row, which has
// one state for them all. They stay while the same number are ready, since they say more.
func mergeContainers(p *cluster.Pod, all cluster.Container, ready int) {
	described, wereReady, restarts := false, 0, 0
	for _, c := range p.Containers {
		described, restarts = described || c.Name != "", restarts+c.Restarts
		if c.Ready && !c.Init {
			wereReady++
		}
	}
	sameReason := slices.ContainsFunc(p.Containers, func(c cluster.Container) bool {
		return c.State.Phase == all.State.Phase && c.State.Reason == all.State.Reason
	})
	switch {
	case described && wereReady == ready && (all.State.Phase == "" || sameReason && restarts == all.Restarts):
	case described && len(p.Containers) == 1:
		c := &p.Containers[0]
		if c.State.Phase == cluster.Terminated {
			c.Last = c.State
		}
		if c.Last.Phase = cmp.Or(c.Last.Phase, all.Last.Phase); all.Restarts > c.Restarts {
			c.Last.Finished = cmp.Or(all.Last.Finished, c.Last.Finished)
		}
		c.Ready, c.Restarts, c.State = all.Ready, all.Restarts, all.State
	case described && wereReady == ready && (sameReason || restarts > 0 && !all.Ready):
		// A container that keeps crashing passes through every state.
	default:
		p.Containers = []cluster.Container{all}
	}
}

func (b *builder) describePod(d *description) {
	p := b.pods.get(b, d.ref)
	b.describeObject(&p.Object, d)
	for _, f := range d.children {
		switch value := orNothing(f.value); f.key {
		case "Node":
			p.Node, _, _ = strings.Cut(value, "/")
		case "IP":
			p.IP = value
		case "Start Time":
			// The pod may have waited for a node, so a row's age is nearer to the truth.
			d.started = b.date(value)
			p.Created = cmp.Or(p.Created, d.started)
		case "Status":
			if slices.Contains([]string{"Pending", "Running", "Succeeded", "Failed", "Unknown"}, value) {
				p.Phase, p.Reason, p.Message, p.Deleted = value, d.get("Reason"), cluster.Quote{}, time.Time{}
				if message := d.child("Message"); message.exists() {
					p.Message = message.quote(message.value)
				}
			}
		case "Node-Selectors":
			p.NodeSelector = pairs(f.items()...)
		case "Tolerations":
			p.Tolerations = taints(f)
		}
	}
	var claims []string
	for f := range d.all() {
		if f.key == "ClaimName" {
			claims = append(claims, f.value)
		}
	}
	if claims != nil {
		p.Claims = claims
	}
	b.describeContainers(p, d)
}

// maxContainers is more than any pod has.
const maxContainers = 64

func (b *builder) describeContainers(p *cluster.Pod, d *description) {
	var all []cluster.Container
	whole := true
	add := func(f *field, name string, isInit bool) {
		c := b.container(f)
		c.Name, c.Init = name, isInit
		if !f.child("Ready").exists() {
			// The line was cut, and the container is not accused unless its state is.
			c.Ready = c.State.Phase == cluster.Running || c.State.Phase == "" && p.Phase != "Pending" ||
				c.State.Phase == cluster.Terminated && cmp.Or(c.State.Reason, "Completed") == "Completed"
		}
		if whole = whole && (f.child("Ready").exists() || p.Node == ""); len(all) < maxContainers {
			all = append(all, c)
		}
	}
	// A part may start inside a container, below its name.
	for _, f := range append([]*field{d.field}, d.children...) {
		if f.key != container && (f.child("State").exists() || f.child("Last State").exists()) {
			add(f, "", f.key == "Init Containers")
		}
		for _, c := range f.children {
			if c.key == container {
				add(c, c.value, f.key == "Init Containers")
			}
		}
	}
	// A part that stops above the states must not erase what a row said of them.
	hasState := slices.ContainsFunc(all, func(c cluster.Container) bool { return c.State.Phase != "" })
	if len(all) == 0 || !hasState && !whole && len(p.Containers) > 0 {
		return
	}
	if len(p.Containers) == 1 && len(all) == 1 && !whole {
		all[0].Restarts = max(all[0].Restarts, p.Containers[0].Restarts)
	}
	p.Containers = all
	if !d.find("Conditions").exists() && hasState && len(all) == 1 {
		// An earlier row's readiness is older than this state.
		p.Conditions = slices.DeleteFunc(p.Conditions, func(c cluster.Condition) bool {
			return c.Type == "Ready" && c.IsTrue() && !all[0].Ready
		})
	}
}

func (b *builder) container(f *field) cluster.Container {
	c := cluster.Container{
		Image: f.get("Image"), Restarts: number(f.get("Restart Count")),
		State: b.state(f.child("State")), Last: b.state(f.child("Last State")),
		Requests: f.child("Requests").table(), Limits: f.child("Limits").table(),
	}
	c.Ready = f.get("Ready") == "True"
	hostPorts := commaList(cmp.Or(f.get("Host Port"), f.get("Host Ports")))
	for i, text := range commaList(cmp.Or(f.get("Port"), f.get("Ports"))) {
		_, name, _ := strings.Cut(text, "(")
		port := cluster.Port{Name: strings.TrimSuffix(name, ")"), Number: number(strings.TrimSpace(text))}
		if i < len(hostPorts) {
			port.HostPort = number(strings.TrimSpace(hostPorts[i]))
		}
		c.Ports = append(c.Ports, port)
	}
	for _, kind := range []string{"Liveness", "Readiness", "Startup"} {
		if probe := f.child(kind); probe.exists() {
			c.Probes = append(c.Probes, readProbe(probe))
		}
	}
	return c
}

func (b *builder) state(f *field) cluster.State {
	phase := cluster.RunPhase(strings.ToLower(f.value))
	if phase != cluster.Waiting && phase != cluster.Running && phase != cluster.Terminated {
		return cluster.State{}
	}
	return cluster.State{
		Place: cmp.Or(f.child("Message").Place, f.child("Reason").Place, f.Place),
		Phase: phase, Reason: f.get("Reason"), Message: f.get("Message"), ExitCode: number(f.get("Exit Code")),
		Started: b.date(f.get("Started")), Finished: b.date(f.get("Finished")),
	}
}

// probeTarget fits "http-get https://:8443/healthz", "tcp-socket :5432" and "grpc <pod>:9555".
var probeTarget = lazily(`^(?:http-get\s+(https?)://|(tcp)-socket\s+|(grpc)\s+)[^\s/]*:([\w-]+)`)

func readProbe(f *field) cluster.Probe {
	probe := cluster.Probe{Place: f.Place, Kind: strings.ToLower(f.key)}
	if m := probeTarget().FindStringSubmatch(f.value); m != nil {
		probe.Protocol, probe.Port = m[1]+m[2]+m[3], m[4]
	} else if strings.HasPrefix(f.value, "exec") {
		probe.Protocol = "exec"
	}
	return probe
}
