package collect

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

func (o *object) workload() cluster.Workload {
	selector := o.spec.Get("selector")
	w := cluster.Workload{
		Object: o.common(), Selector: selector.Get("matchLabels").Map(),
		Desired: orOne(o.spec.Get("replicas")), Ready: o.status.Get("readyReplicas").Int(),
	}
	switch o.Kind {
	case "DaemonSet":
		w.Desired, w.Ready = o.status.Get("desiredNumberScheduled").Int(), o.status.Get("numberReady").Int()
	case "Job":
		left := orOne(o.spec.Get("completions")) - o.status.Get("succeeded").Int()
		w.Desired, w.Ready = max(min(orOne(o.spec.Get("parallelism")), left), 0), o.status.Get("active").Int()
		if w.Conditions.Get("Complete").IsTrue() || o.spec.Get("suspend").Bool() {
			w.Desired = 0
		}
	case "CronJob":
		w.Desired = 0
	case "DeploymentConfig", "ReplicationController":
		w.Selector = selector.Map()
	}
	if o.status.Line() == 0 {
		w.Desired = 0 // a manifest says what is wanted, and not that any of it is lacking
	}
	return w
}

func orOne(count gather.Value) int {
	if count.Text() == "" {
		return 1
	}
	return count.Int()
}

// pod leaves out the spec of one that is well.
func (o *object) pod() cluster.Pod {
	pod := cluster.Pod{
		Object: o.common(), Node: o.spec.Get("nodeName").Text(), IP: o.status.Get("podIP").Text(),
		Phase: o.status.Get("phase").Text(), Reason: o.status.Get("reason").Text(), Message: o.quote(o.status.Get("message")),
		Containers: list(o.status.Get("initContainerStatuses"), o.container),
	}
	for i := range pod.Containers {
		pod.Containers[i].Init = true
	}
	pod.Containers = append(pod.Containers, list(o.status.Get("containerStatuses"), o.container)...)
	pod.Labels = o.metadata.Get("labels").Map()
	if pod.Owner.Kind == "" && o.metadata.Get("annotations", "kubernetes.io/config.mirror").Line() > 0 {
		pod.Owner = cluster.Ref{Kind: "Node", Name: pod.Node}
	}
	if podTrouble(&pod).reason == "" {
		return inBrief(pod)
	}
	o.addSpec(&pod)
	return pod
}

// inBrief keeps what shows that a pod is well, where it runs and which services select it.
func inBrief(pod cluster.Pod) cluster.Pod {
	brief := cluster.Pod{Object: pod.Object, Node: pod.Node, IP: pod.IP, Phase: pod.Phase}
	brief.Conditions = nil
	if ready := pod.Conditions.Get("Ready"); ready.Status != "" {
		brief.Conditions = cluster.Conditions{{Type: ready.Type, Status: ready.Status, Since: ready.Since}}
	}
	for _, c := range pod.Containers {
		if !c.Init {
			state := cluster.State{Phase: c.State.Phase, Reason: c.State.Reason, Started: c.State.Started}
			brief.Containers = append(brief.Containers, cluster.Container{Name: c.Name, Ready: c.Ready, Restarts: c.Restarts, State: state})
		}
	}
	return brief
}

func (o *object) container(v gather.Value) cluster.Container {
	return cluster.Container{
		Name: v.Get("name").Text(), Ready: v.Get("ready").Bool(), Restarts: v.Get("restartCount").Int(),
		State: o.state(v.Get("state")), Last: o.state(v.Get("lastState")),
	}
}

func (o *object) state(states gather.Value) cluster.State {
	for _, phase := range []cluster.RunPhase{cluster.Running, cluster.Waiting, cluster.Terminated} {
		v := states.Get(string(phase))
		if v.Line() == 0 {
			continue
		}
		message, reason := v.Get("message"), v.Get("reason")
		return cluster.State{
			Place: o.place(message, reason, v), Phase: phase, Reason: reason.Text(),
			Message: shorten(message.Text(), longestMessage), ExitCode: v.Get("exitCode").Int(),
			Started: v.Get("startedAt").Time(), Finished: v.Get("finishedAt").Time(),
		}
	}
	return cluster.State{}
}

// addSpec adds what may explain a pod's trouble.
func (o *object) addSpec(pod *cluster.Pod) {
	pod.NodeSelector = o.spec.Get("nodeSelector").Map()
	pod.Tolerations = list(o.spec.Get("tolerations"), taint)
	for v := range o.spec.Get("volumes").Items() {
		if claim := v.Get("persistentVolumeClaim", "claimName").Text(); claim != "" {
			pod.Claims = append(pod.Claims, claim)
		} else if v.Get("ephemeral").Line() > 0 {
			pod.Claims = append(pod.Claims, pod.Name+"-"+v.Get("name").Text())
		}
	}
	for _, key := range []string{"initContainers", "containers"} {
		for v := range o.spec.Get(key).Items() {
			name := v.Get("name").Text()
			i := slices.IndexFunc(pod.Containers, func(c cluster.Container) bool { return c.Name == name })
			if i < 0 { // a pod has no statuses until it is scheduled
				i = len(pod.Containers)
				pod.Containers = append(pod.Containers, cluster.Container{Name: name, Init: key == "initContainers"})
			}
			o.addContainerSpec(&pod.Containers[i], v)
		}
	}
}

func (o *object) addContainerSpec(c *cluster.Container, spec gather.Value) {
	c.Image = spec.Get("image").Text()
	c.Requests, c.Limits = spec.Get("resources", "requests").Map(), spec.Get("resources", "limits").Map()
	c.Ports = list(spec.Get("ports"), func(v gather.Value) cluster.Port {
		return cluster.Port{Name: v.Get("name").Text(), Number: v.Get("containerPort").Int(), HostPort: v.Get("hostPort").Int()}
	})
	for _, kind := range []string{"liveness", "readiness", "startup"} {
		if v := spec.Get(kind + "Probe"); v.Line() > 0 {
			c.Probes = append(c.Probes, o.probe(kind, v))
		}
	}
}

func (o *object) probe(kind string, v gather.Value) cluster.Probe {
	protocol, port := "exec", gather.Value{}
	for key, name := range map[string]string{"httpGet": "http", "tcpSocket": "tcp", "grpc": "grpc"} {
		if p := v.Get(key, "port"); p.Line() > port.Line() {
			protocol, port = name, p
		}
	}
	if v.Get("httpGet", "scheme").Text() == "HTTPS" {
		protocol = "https"
	}
	return cluster.Probe{Place: o.place(port, v), Kind: kind, Protocol: protocol, Port: port.Text()}
}

func (o *object) service() cluster.Service {
	return cluster.Service{Object: o.common(), IP: o.spec.Get("clusterIP").Text(), Selector: o.spec.Get("selector").Map()}
}

// endpoints reads an Endpoints or an EndpointSlice, whose owner is its service.
func (o *object) endpoints() (_ cluster.Object, ready bool) {
	for subset := range o.root.Get("subsets").Items() {
		for range subset.Get("addresses").Items() {
			ready = true
		}
	}
	for v := range o.root.Get("endpoints").Items() {
		ready = ready || v.Get("conditions", "ready").Text() != "false"
	}
	name := cmp.Or(o.metadata.Get("labels", "kubernetes.io/service-name").Text(), o.Name)
	return cluster.Object{Ref: o.Ref, Place: o.place(o.root), Owner: reference("Service", o.Namespace, name)}, ready
}

func (o *object) claim() cluster.Claim {
	return cluster.Claim{
		Object: o.common(), Volume: o.spec.Get("volumeName").Text(),
		Storage: o.storage(o.spec.Get("resources", "requests")),
	}
}

func (o *object) volume() cluster.Volume {
	volume := cluster.Volume{Object: o.common(), Storage: o.storage(o.spec.Get("capacity"))}
	if v := o.spec.Get("claimRef"); v.Get("name").Text() != "" {
		volume.Claim = reference("PersistentVolumeClaim", v.Get("namespace").Text(), v.Get("name").Text())
	}
	return volume
}

var accessModes = map[string]string{
	"ReadWriteOnce": "RWO", "ReadOnlyMany": "ROX", "ReadWriteMany": "RWX", "ReadWriteOncePod": "RWOP",
}

func (o *object) storage(resources gather.Value) cluster.Storage {
	return cluster.Storage{
		Phase: o.status.Get("phase").Text(), Class: o.spec.Get("storageClassName").Text(), Size: resources.Get("storage").Text(),
		AccessModes: list(o.spec.Get("accessModes"), func(v gather.Value) string { return accessModes[v.Text()] }),
	}
}
