package octext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// rowObject reads what the rows of all kinds have in common.
func (b *builder) rowObject(o *cluster.Object, r *row) {
	o.Place = r.Place
	if created := b.ago(r.cell("AGE")); !created.IsZero() {
		o.Created = cmp.Or(o.Created, created)
		b.aged(o.Ref, r.cell("AGE"))
	}
	if r.has("LABELS") {
		o.Labels = pairs(r.cell("LABELS"))
	}
	if r.cell("STATUS") == "Terminating" {
		o.Deleted = cmp.Or(o.Deleted, b.ago("0s"))
	}
}

// condition returns the condition whose status is in the column of its name.
func (r *row) condition(name string) cluster.Condition {
	return cluster.Condition{Place: r.Place, Type: name, Status: r.cell(strings.ToUpper(name))}
}

var targetVersion = lazily(`(?:Working towards|Unable to apply|Cluster version is|while reconciling) (\d+\.\d+[^\s:]*)`)

// versionRow reads the last completed version, and the Progressing condition.
func (b *builder) versionRow(r *row) {
	v := b.versions.get(b, r.ref)
	b.rowObject(&v.Object, r)
	progressing := r.condition("Progressing")
	progressing.Message, progressing.Since = r.cell("STATUS"), b.ago(r.cell("SINCE"))
	setCondition(&v.Object, r.condition("Available"))
	setCondition(&v.Object, progressing)

	completed, desired := r.cell("VERSION"), r.cell("VERSION")
	if m := targetVersion().FindStringSubmatch(progressing.Message); m != nil {
		desired = m[1]
	}
	if !progressing.IsTrue() && strings.HasPrefix(progressing.Message, "Cluster version is") {
		v.Conditions = slices.DeleteFunc(v.Conditions, func(c cluster.Condition) bool { return c.Type == "Failing" })
	}
	// Progressing passes on why the version is failing.
	if m := progressing.Message; strings.HasPrefix(m, "Unable to apply") || strings.HasPrefix(m, "Error while reconciling") {
		if !v.Conditions.Get("Failing").IsTrue() {
			setCondition(&v.Object, cluster.Condition{Place: r.Place, Type: "Failing", Status: "True", Message: m})
		}
	}
	v.Desired = cmp.Or(desired, v.Desired)
	known := len(v.History) > 0 && v.History[0].Version == desired && v.History[0].Completed != progressing.IsTrue()
	if known || desired == "" {
		return
	}
	v.History = nil
	if progressing.IsTrue() || completed == "" {
		v.History = append(v.History, cluster.Release{Version: desired, Started: progressing.Since})
	}
	// Early releases show the desired version here, and leave the one before unknown.
	if completed != "" && (completed != desired || !progressing.IsTrue()) {
		v.History = append(v.History, cluster.Release{Version: completed, Completed: true})
	} else if r.condition("Available").IsTrue() {
		v.History = append(v.History, cluster.Release{Completed: true})
	}
}

func (b *builder) describeVersion(d *description) {
	v := b.versions.get(b, d.ref)
	b.describeObject(&v.Object, d)
	v.ClusterID = cmp.Or(d.find("Cluster ID").value, v.ClusterID)
	v.Desired = cmp.Or(d.find("Desired").get("Version"), v.Desired)
	var history []cluster.Release
	for _, r := range d.find("History").records() {
		if r.get("Version") != "" && r.get("State") != "" {
			history = append(history, cluster.Release{
				Version: r.get("Version"), Completed: r.get("State") == "Completed",
				Started: b.date(r.get("Started Time")), Ended: b.date(r.get("Completion Time")),
			})
		}
	}
	if history != nil {
		v.History = history
	}
}

// operatorRow gives SINCE to Available, and MESSAGE to the gravest condition, as the API server took them.
func (b *builder) operatorRow(r *row) {
	o := b.operators.get(b, r.ref)
	b.rowObject(&o.Object, r)
	o.Version = r.cell("VERSION")
	available, progressing, degraded := r.condition("Available"), r.condition("Progressing"), r.condition("Degraded")
	available.Since = b.ago(r.cell("SINCE"))
	switch message := r.cell("MESSAGE"); {
	case available.IsFalse():
		available.Message = message
	case degraded.IsTrue():
		degraded.Message = message
	case progressing.IsTrue():
		progressing.Message = message
	}
	for _, c := range []cluster.Condition{available, progressing, degraded} {
		setCondition(&o.Object, c)
	}
}

func (b *builder) describeOperator(d *description) {
	o := b.operators.get(b, d.ref)
	b.describeObject(&o.Object, d)
	for _, r := range d.find("Versions").records() {
		if r.get("Name") == "operator" {
			o.Version = r.get("Version")
		}
	}
	var namespaces []string
	for _, r := range d.find("Related Objects").records() {
		if r.get("Resource") == "namespaces" && r.get("Name") != "" {
			namespaces = append(namespaces, r.get("Name"))
		}
	}
	if namespaces != nil {
		o.Namespaces = namespaces
	}
}

func poolCounts(p *cluster.Pool) map[string]*int {
	return map[string]*int{
		"Machine Count": &p.Machines, "Ready Machine Count": &p.Ready,
		"Updated Machine Count": &p.Updated, "Degraded Machine Count": &p.Degraded,
	}
}

func (b *builder) poolRow(r *row) {
	p := b.pools.get(b, r.ref)
	b.rowObject(&p.Object, r)
	for _, name := range []string{"Updated", "Updating", "Degraded"} {
		setCondition(&p.Object, r.condition(name))
	}
	if r.condition("Degraded").IsFalse() {
		p.Conditions = slices.DeleteFunc(p.Conditions, func(c cluster.Condition) bool {
			return c.IsTrue() && strings.HasSuffix(c.Type, "Degraded")
		})
	}
	for key, count := range poolCounts(p) {
		setNumber(count, r.cell(strings.ToUpper(strings.ReplaceAll(key, " ", ""))))
	}
}

func (b *builder) describePool(d *description) {
	p := b.pools.get(b, d.ref)
	b.describeObject(&p.Object, d)
	for key, count := range poolCounts(p) {
		setNumber(count, d.find(key).value)
	}
	if paused := d.find("Paused"); paused.exists() {
		p.Paused = paused.value == "true"
	}
}

// setNumber leaves n as it is if the text does not give it.
func setNumber(n *int, text string) {
	if text != "" {
		*n = number(text)
	}
}

func (b *builder) nodeRow(r *row) {
	n := b.nodes.get(b, r.ref)
	b.rowObject(&n.Object, r)
	status, cordoned := strings.CutSuffix(r.cell("STATUS"), ",SchedulingDisabled")
	n.Cordoned, n.Roles, n.Kubelet = cordoned, commaList(r.cell("ROLES")), r.cell("VERSION")
	if len(n.Addresses) == 0 {
		n.Addresses = strings.Fields(r.cell("INTERNAL-IP") + " " + r.cell("EXTERNAL-IP"))
	}
	ready := cluster.Condition{Place: r.Place, Type: "Ready", Status: "Unknown"}
	switch {
	case status == "Ready":
		ready.Status = "True"
	case status == "NotReady" && n.Conditions.Get("Ready").Status != "Unknown": // it is printed for both
		ready.Status = "False"
	}
	setCondition(&n.Object, ready)
	// These taints follow the state, so they are gone with it.
	n.Taints = slices.DeleteFunc(n.Taints, func(t cluster.Taint) bool {
		key := strings.TrimPrefix(t.Key, "node.kubernetes.io/")
		return key == "unschedulable" && !cordoned || (key == "not-ready" || key == "unreachable") && ready.IsTrue()
	})
}

func (b *builder) describeNode(d *description) {
	n := b.nodes.get(b, d.ref)
	b.describeObject(&n.Object, d)
	b.date(d.find("RenewTime").value)
	n.Kubelet = cmp.Or(d.find("Kubelet Version").value, n.Kubelet)
	for _, f := range d.children {
		switch f.key {
		case "Roles":
			n.Roles = commaList(orNothing(f.value))
		case "Unschedulable":
			n.Cordoned = f.value == "true"
		case "Taints":
			n.Taints = taints(f)
		case "Non-terminated Pods":
			b.placePods(f, n.Name)
		case "Allocatable":
			n.Allocatable = f.table()
		case "Addresses":
			n.Addresses = nil
			for _, address := range f.children {
				n.Addresses = append(n.Addresses, address.value)
			}
		}
	}
	// Ready is the last of the conditions, and so the first to be cut off. The others fall silent with it.
	silent := slices.IndexFunc(n.Conditions, func(c cluster.Condition) bool { return c.Reason == "NodeStatusUnknown" })
	if silent >= 0 && n.Conditions.Get("Ready").Status == "" {
		ready := n.Conditions[silent]
		ready.Type = "Ready"
		n.Conditions = append(n.Conditions, ready)
	}
	for f := range d.all() {
		// The first annotation shares its line with the heading.
		annotation, value, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(f.text, "Annotations:")), ":")
		switch annotation {
		case "machineconfiguration.openshift.io/state":
			n.Config = strings.TrimSpace(value)
		case "machineconfiguration.openshift.io/reason":
			// A long value starts on the next line.
			if n.ConfigReason = (cluster.Quote{}); f.key != "Annotations" && len(f.items()) > 0 {
				n.ConfigReason = f.quote(strings.Join(f.items(), "\n"))
			}
		}
	}
}

// placePods notes the node of the pods in a node's table, which their own rows may not give.
func (b *builder) placePods(table *field, node string) {
	for f := range table.all() {
		if cells := strings.Fields(f.text); len(cells) > 2 {
			b.nodeOf[cluster.Ref{Kind: "Pod", Namespace: cells[0], Name: cells[1]}] = node
		}
	}
}

// taints reads a node's taints or a pod's tolerations: "key=value:Effect op=Exists for 300s".
func taints(f *field) []cluster.Taint {
	var all []cluster.Taint
	for _, item := range f.items() {
		var t cluster.Taint
		if item, _, _ = strings.Cut(item, " "); item != "op=Exists" {
			item, t.Effect, _ = strings.Cut(item, ":")
			t.Key, t.Value, _ = strings.Cut(item, "=")
		}
		all = append(all, t)
	}
	return all
}

func commaList(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(s, ",")
}
