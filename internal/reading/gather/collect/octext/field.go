package octext

import (
	"iter"
	"slices"
	"strings"
)

// A field is a line of a description, with the lines that belong under it. One
// that is not of the form "Key: value" has only a value.
type field struct {
	line
	key, value string
	children   []*field
	// nests is set once a child is indented under it, which shows that indentation survived.
	nests bool
}

// container is the key of the field that bears a container's name as its value.
const container = "(container)"

// outline lists the keys that belong under each key, and those of the top level under "".
// It stands in for the indentation where pasting has destroyed that.
var outline = map[string]string{
	"": "Name,Namespace,Priority,Priority Class Name,Service Account,Node,Start Time,Labels,Annotations,Status,Reason," +
		"Message,IP,IPs,Controlled By,Init Containers,Containers,Conditions,Volumes,QoS Class,Node-Selectors," +
		"Tolerations,Roles,CreationTimestamp,Taints,Unschedulable,Lease,Addresses,Capacity,Allocatable,System Info," +
		"Non-terminated Pods,Allocated resources,Selector,Replicas,StrategyType,NewReplicaSet,Pod Template," +
		"Pods Status,Pods Statuses,Update Strategy,Parallelism,Completions,Schedule,Concurrency Policy,Latest Version," +
		"Triggers,Desired Number of Nodes Scheduled,Number of Nodes Scheduled with Available Pods,Type,Endpoints," +
		"Session Affinity,Subsets,StorageClass,Volume,Claim,Reclaim Policy,Access Modes,Source,IsDefaultClass," +
		"Provisioner,API Version,Kind,Metadata,Spec",
	"Pod Template": "Labels,Annotations,Service Account,Init Containers,Containers,Volumes," +
		"Node-Selectors,Tolerations",
	"Init Containers": container,
	"Containers":      container,
	container: "Container ID,Image,Image ID,Port,Ports,Host Port,Host Ports,Command,Args,State,Last State,Ready," +
		"Restart Count,Limits,Requests,Liveness,Readiness,Startup,Environment,Mounts",
	"State":           "Reason,Message,Exit Code,Signal,Started,Finished",
	"Last State":      "Reason,Message,Exit Code,Signal,Started,Finished",
	"Volumes":         "Name,Type,ClaimName",
	"Source":          "Type",
	"Lease":           "RenewTime",
	"System Info":     "Kubelet Version",
	"Subsets":         "Addresses,NotReadyAddresses,Ports",
	"Metadata":        "Creation Timestamp",
	"Spec":            "Cluster ID,Paused",
	"Status":          "Conditions,Desired,History,Related Objects,Versions,Extension," + machineCounts,
	"Conditions":      "Last Transition Time,Message,Reason,Status,Type",
	"Desired":         "Image,Version",
	"History":         "Completion Time,Image,Started Time,State,Version",
	"Related Objects": "Group,Name,Namespace,Resource",
	"Versions":        "Name,Version",
}

const machineCounts = "Machine Count,Ready Machine Count,Updated Machine Count,Degraded Machine Count"

// parents is outline the other way round.
var parents = func() map[string][]string {
	all := map[string][]string{}
	for parent, keys := range outline {
		for key := range strings.SplitSeq(keys, ",") {
			all[key] = append(all[key], parent)
		}
	}
	return all
}()

// lists are the keys whose children may be anything.
var lists = strings.Split("Labels,Annotations,Limits,Requests,Environment,Mounts,Command,Args,Volumes,Conditions,"+
	"Node-Selectors,Tolerations,Taints,Addresses,Capacity,Allocatable,Non-terminated Pods,Allocated resources", ",")

func newField(l line) *field {
	key, value, found := strings.Cut(l.text, ":")
	if !found || len(key) > 100 || strings.Contains(key, "  ") || value != "" && !startsWithAny(value, " \t") {
		return &field{line: l, value: l.text}
	}
	return &field{line: l, key: key, value: strings.TrimSpace(value)}
}

func (f *field) isKnown() bool { return parents[f.key] != nil }

// adopts reports whether a field at the same indentation belongs under f.
func (f *field) adopts(child *field) bool {
	switch {
	case f.nests, f.key == "":
		return false
	case !child.isKnown():
		return slices.Contains(lists, f.key)
	case f.key == "Status" && f.value != "", f.key == "Conditions" && len(f.children) > 0 && f.children[0].key == "":
		return false // a pod's phase, or a table
	}
	return slices.Contains(parents[child.key], f.key)
}

// maxDepth is several times that of any description.
const maxDepth = 32

// A tree is a description that is being read, as the path from its root to its last field.
type tree []*field

// add puts a field under the innermost one that it is indented under or belongs to.
func (t *tree) add(f *field) {
	path := *t
	i := len(path) - 1
	for i > 0 && path[i].indent >= f.indent && (path[i].indent > f.indent || !path[i].adopts(f)) {
		i--
	}
	last := path[len(path)-1]
	if !f.isKnown() && last.indent == f.indent && !last.nests && !last.adopts(f) && len(path) > 1 {
		// It is the last field's sibling, and says nothing about where the next belongs.
		parent := path[len(path)-2]
		parent.children = append(parent.children, f)
		path[len(path)-1] = f
		return
	}
	path[i].children = append(path[i].children, f)
	path[i].nests = path[i].nests || f.indent > path[i].indent
	*t = append((*t)[:min(i+1, maxDepth)], f)
}

var noField = &field{}

// child returns the first field with a key directly under f, or an empty one.
func (f *field) child(key string) *field {
	for _, c := range f.children {
		if c.key == key {
			return c
		}
	}
	return noField
}

func (f *field) exists() bool { return f != noField }

// get returns the value of a child, or "".
func (f *field) get(key string) string { return orNothing(f.child(key).value) }

// all yields the fields at any depth under f, in order.
func (f *field) all() iter.Seq[*field] {
	return func(yield func(*field) bool) { f.walk(yield) }
}

func (f *field) walk(yield func(*field) bool) bool {
	for _, c := range f.children {
		if !yield(c) || !c.walk(yield) {
			return false
		}
	}
	return true
}

// find is like child, at any depth. It serves where the fields above may have been cut.
func (f *field) find(key string) *field {
	for c := range f.all() {
		if c.key == key {
			return c
		}
	}
	return noField
}

// firstOf returns the first of some fields that has any under it, or else the last.
func firstOf(fields ...*field) *field {
	for _, f := range fields {
		if len(f.children) > 0 {
			return f
		}
	}
	return fields[len(fields)-1]
}

// items returns the entries of a list that starts on the field's own line.
func (f *field) items() []string {
	var items []string
	if orNothing(f.value) != "" {
		items = append(items, f.value)
	}
	for c := range f.all() {
		items = append(items, c.text)
	}
	return items
}

// table returns the fields under f as a map.
func (f *field) table() map[string]string {
	if len(f.children) == 0 {
		return nil
	}
	table := map[string]string{}
	for _, c := range f.children {
		if c.key != "" {
			table[c.key] = c.value
		}
	}
	return table
}

// records splits the fields under f, which describe prints for a list of
// structures with nothing between them. Each one's keys are in alphabetical order.
func (f *field) records() []*field {
	var all []*field
	previous := ""
	for _, c := range f.children {
		if c.key == "" {
			previous = "" // lines were cut
			continue
		}
		if previous == "" || c.key <= previous {
			all = append(all, &field{line: c.line})
		}
		record := all[len(all)-1]
		record.children, previous = append(record.children, c), c.key
	}
	return all
}

// pairs reads labels or a selector, from items such as "app=web,tier=db".
func pairs(items ...string) map[string]string {
	var all map[string]string
	for _, item := range items {
		for pair := range strings.SplitSeq(item, ",") {
			if key, value, found := strings.Cut(pair, "="); found && !strings.ContainsAny(key, " !") {
				if all == nil {
					all = map[string]string{}
				}
				all[key] = value
			}
		}
	}
	return all
}
