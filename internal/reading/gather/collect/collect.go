// Package collect fills a [cluster.Snapshot] from a source. Signatures recognise
// failures; the snapshot is what holds whether or not one matches.
//
// Entries come in any order: a log may come before its pod, and the source's time
// last of all. So a [Collector] works in two steps.
//
// While the source is read, it skims every object into a table (table.go), noting
// what is wrong with it (trouble.go), and boils every log down to a few lines
// (digest.go). All of that waits in shortlists of a fixed size (shortlist.go), which
// hold the same whatever the order.
//
// At the end, it chooses (choose.go): first what is unhealthy, and then the healthy
// objects, warnings and logs that may explain it. What is left out is still counted.
//
// Every time comes from the source, so a snapshot never depends on when it is made.
package collect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// objectQueries name the groups, since a kind such as Node or Service is in several.
// The few objects at the top are parsed, so that any damage to them is reported.
var objectQueries = []gather.ObjectQuery{
	{Kind: "ClusterVersion", Group: "config.openshift.io"},
	{Kind: "ClusterOperator", Group: "config.openshift.io"},
	{Kind: "Infrastructure", Group: "config.openshift.io"},
	{Kind: "MachineConfigPool"},
	{Kind: "Node", Group: "core"},
	{Kind: "Pod", Group: "core", Skim: true},
	{Kind: "Deployment", Group: "apps", Skim: true},
	{Kind: "ReplicaSet", Group: "apps", Skim: true},
	{Kind: "DaemonSet", Group: "apps", Skim: true},
	{Kind: "StatefulSet", Group: "apps", Skim: true},
	{Kind: "DeploymentConfig", Skim: true},
	{Kind: "ReplicationController", Group: "core", Skim: true},
	{Kind: "Job", Group: "batch", Skim: true},
	{Kind: "CronJob", Group: "batch", Skim: true},
	{Kind: "Service", Group: "core", Skim: true},
	{Kind: "Endpoints", Group: "core", Skim: true},
	{Kind: "EndpointSlice", Group: "discovery.k8s.io", Skim: true},
	{Kind: "PersistentVolumeClaim", Group: "core", Skim: true},
	{Kind: "PersistentVolume", Group: "core", Skim: true},
	{Kind: "StorageClass", Group: "storage.k8s.io", Skim: true},
	{Kind: "Event", Skim: true, Phrases: append([]string{"type: Warning", "kind: PersistentVolumeClaim"}, nodeEvents...)},
}

// Plan returns what a Collector needs to be shown.
func Plan() gather.Plan {
	return gather.Plan{Objects: objectQueries, Logs: []gather.LogQuery{
		{Namespace: "openshift-*", Literals: panicStarts},
		{Namespace: "kube-system", Literals: panicStarts},
		{Whole: true},
		{Whole: true, Unit: "kubelet"},
		{Whole: true, Unit: "crio"},
		{Whole: true, Unit: configDaemon + "*"},
	}}
}

// A Collector makes the snapshot of one gather. It is the gather.Visitor for Plan,
// and its zero value is ready to use.
type Collector struct {
	versions  table[cluster.Version]
	platforms table[string]
	operators table[cluster.Operator]
	pools     table[cluster.Pool]
	nodes     table[cluster.Node]
	workloads table[cluster.Workload]
	pods      table[cluster.Pod]
	services  table[cluster.Service]
	endpoints table[struct{}]
	claims    table[cluster.Claim]
	volumes   table[cluster.Volume]
	classes   table[cluster.Object]

	warnings warnings
	logs     shortlist[cluster.Log]
	crashes  crashes

	// listed are the sets of objects that the source holds whole.
	listed []cluster.Scope
	// handpicked is set once Add has been called.
	handpicked bool
}

// Add takes what has been read some other way, such as from the text of oc get.
// A person chose those, so they are kept even if they are healthy. Of two objects
// with one name, the earlier in its file is kept. The part's time and status are ignored.
func (c *Collector) Add(part *cluster.Snapshot) {
	c.handpicked = true
	if part.Version != nil {
		c.addVersion(*part.Version, "")
	}
	if part.Platform != "" {
		c.platforms.add(&cluster.Object{}, "", trouble{}, part.Platform)
	}
	addEach(part.Operators, c.addOperator)
	addEach(part.Pools, c.addPool)
	addEach(part.Nodes, c.addNode)
	addEach(part.Workloads, c.addWorkload)
	addEach(part.Pods, c.addPod)
	addEach(part.Services, c.addService)
	addEach(part.Claims, c.addClaim)
	addEach(part.Volumes, c.addVolume)
	addEach(part.StorageClasses, c.addClass)
	addEach(part.Warnings, c.warnings.add)
	addEach(part.NodeEvents, func(e cluster.Warning, _ string) { c.warnings.addNodeEvent(e) })
	addEach(part.Logs, func(log cluster.Log, _ string) { c.addLog(log) })
	c.listed = append(c.listed, part.Listed...)
}

func addEach[T any](items []T, add func(T, string)) {
	for _, item := range items {
		add(item, "")
	}
}

// Object implements gather.Visitor.
func (c *Collector) Object(read *gather.Object, _ []int) {
	o := open(read)
	switch revision := o.revision(); o.Kind {
	case "ClusterVersion":
		c.addVersion(o.version(), revision)
	case "Infrastructure":
		c.platforms.add(new(o.common()), revision, trouble{}, o.platform())
	case "ClusterOperator":
		c.addOperator(o.operator(), revision)
	case "MachineConfigPool":
		c.addPool(o.pool(), revision)
	case "Node":
		c.addNode(o.node(), revision)
	case "Pod":
		c.addPod(o.pod(), revision)
	case "Service":
		c.addService(o.service(), revision)
	case "Endpoints", "EndpointSlice":
		endpoints, ready := o.endpoints()
		c.endpoints.add(&endpoints, revision, troubleIf(!ready, noEndpoints), struct{}{})
	case "PersistentVolumeClaim":
		c.addClaim(o.claim(), revision)
	case "PersistentVolume":
		c.addVolume(o.volume(), revision)
	case "StorageClass":
		c.addClass(o.common(), revision)
	case "Event":
		c.warnings.addEvent(o)
	default:
		c.addWorkload(o.workload(), revision)
	}
}

const noEndpoints = "NoEndpoints"

func (c *Collector) addVersion(v cluster.Version, revision string) {
	c.versions.add(&v.Object, revision, trouble{}, v)
}

func (c *Collector) addOperator(o cluster.Operator, revision string) {
	c.operators.add(&o.Object, revision, troubleIf(len(o.Unhealthy()) > 0, "Degraded"), o)
}

func (c *Collector) addPool(p cluster.Pool, revision string) {
	_, degraded := p.Degradation()
	c.pools.add(&p.Object, revision, troubleIf(degraded, "Degraded"), p)
}

func (c *Collector) addNode(n cluster.Node, revision string) {
	c.nodes.add(&n.Object, revision, nodeTrouble(&n), n)
}

func (c *Collector) addWorkload(w cluster.Workload, revision string) {
	c.workloads.add(&w.Object, revision, workloadTrouble(&w), w)
}

func (c *Collector) addPod(p cluster.Pod, revision string) {
	c.pods.add(&p.Object, revision, podTrouble(&p), p)
	c.crashes.addPod(&p)
}

func (c *Collector) addService(s cluster.Service, revision string) {
	c.services.add(&s.Object, revision, troubleIf(s.NoEndpoints, noEndpoints), s)
}

func (c *Collector) addClaim(claim cluster.Claim, revision string) {
	c.claims.add(&claim.Object, revision, claimTrouble(&claim), claim)
}

func (c *Collector) addVolume(v cluster.Volume, revision string) {
	c.volumes.add(&v.Object, revision, troubleIf(v.Phase == "Failed", v.Phase), v)
}

func (c *Collector) addClass(class cluster.Object, revision string) {
	c.classes.add(&class, revision, trouble{}, class)
}

// Line implements gather.Visitor.
func (c *Collector) Line(l *gather.Line, _ []int) { c.crashes.addLine(l) }

// File implements gather.Visitor. The plan asks for no files.
func (c *Collector) File(*gather.File, []int) {}

// End implements gather.Visitor.
func (c *Collector) End(coverage gather.Coverage) {
	for i, q := range objectQueries {
		for _, namespace := range coverage.Listed[i] {
			if coverage.Objects[i] == gather.Whole && q.Phrases == nil {
				c.listed = append(c.listed, cluster.Scope{Kind: q.Kind, Namespace: namespace})
			}
		}
		if coverage.Objects[i] == gather.Whole && c.hasFolderOf(q.Kind) {
			c.listed = append(c.listed, cluster.Scope{Kind: q.Kind})
		}
	}
	// A List of all pods is one of each namespace's too.
	if slices.Contains(c.listed, cluster.Scope{Kind: "Pod"}) {
		for pod := range c.pods.rows {
			c.listed = append(c.listed, cluster.Scope{Kind: "Pod", Namespace: pod.Namespace})
		}
	}
}

// hasFolderOf reports whether the source has a file for each object of a kind. A gather
// of the whole cluster has that in place of a List for some kinds.
func (c *Collector) hasFolderOf(kind string) bool {
	tables := map[string]map[cluster.Ref]*row{
		"ClusterOperator": c.operators.rows, "MachineConfigPool": c.pools.rows, "Node": c.nodes.rows,
		"PersistentVolume": c.volumes.rows, "StorageClass": c.classes.rows,
	}
	gathered := func(r *row) bool { return strings.HasPrefix(r.File, "cluster-scoped-resources/") }
	return len(c.versions.rows) > 0 && slices.ContainsFunc(slices.Collect(maps.Values(tables[kind])), gathered)
}

func compareScopes(a, b cluster.Scope) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind))
}
