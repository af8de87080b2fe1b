package collect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// shorten keeps whole words only, since half a secret might not be recognised as one.
func shorten(s string, longest int) string {
	if s = strings.TrimSpace(s); len(s) <= longest {
		return s
	}
	return s[:strings.LastIndexAny(s[:longest], " \n")+1] + "…"
}

// An object is one that is being read. Its parts are the values at its top.
type object struct {
	cluster.Ref
	file                         string
	root, metadata, spec, status gather.Value
}

func open(o *gather.Object) *object {
	root := o.Root()
	return &object{
		Ref: cluster.Ref{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}, file: o.File,
		root: root, metadata: root.Get("metadata"), spec: root.Get("spec"), status: root.Get("status"),
	}
}

func (o *object) revision() string { return o.metadata.Get("resourceVersion").Text() }

// place returns where the first of some values that is present stands.
func (o *object) place(values ...gather.Value) cluster.Place {
	line := 0
	for _, v := range values {
		line = cmp.Or(line, v.Line())
	}
	return cluster.Place{File: o.file, Line: line}
}

func (o *object) quote(v gather.Value) cluster.Quote {
	if text := shorten(v.Text(), longestMessage); text != "" {
		return cluster.Quote{Place: o.place(v), Text: text}
	}
	return cluster.Quote{}
}

// common reads what every kind has, but for its labels, which few kinds need.
func (o *object) common() cluster.Object {
	return cluster.Object{
		Ref: o.Ref, Place: o.place(o.root), Owner: o.owner(),
		Created: o.metadata.Get("creationTimestamp").Time(), Deleted: o.metadata.Get("deletionTimestamp").Time(),
		Conditions: list(o.status.Get("conditions"), o.condition),
	}
}

func (o *object) owner() cluster.Ref {
	var owner cluster.Ref
	for v := range o.metadata.Get("ownerReferences").Items() {
		if owner.Kind == "" || v.Get("controller").Bool() {
			owner = reference(v.Get("kind").Text(), o.Namespace, v.Get("name").Text())
		}
	}
	return owner
}

// reference drops the namespace that a cluster-wide object is mentioned in.
func reference(kind, namespace, name string) cluster.Ref {
	if slices.Contains(clusterWide, kind) {
		namespace = ""
	}
	return cluster.Ref{Kind: kind, Namespace: namespace, Name: name}
}

var clusterWide = []string{
	"ClusterVersion", "ClusterOperator", "MachineConfigPool", "Node", "PersistentVolume", "StorageClass",
}

func (o *object) condition(v gather.Value) cluster.Condition {
	message := v.Get("message")
	c := cluster.Condition{
		Place: o.place(message, v), Type: v.Get("type").Text(), Status: v.Get("status").Text(),
		Reason: v.Get("reason").Text(), Message: shorten(message.Text(), longestMessage),
		Since: v.Get("lastTransitionTime").Time(),
	}
	for _, status := range []string{"True", "False"} {
		if strings.EqualFold(c.Status, status) {
			c.Status = status
		}
	}
	return c
}

func list[T any](v gather.Value, read func(gather.Value) T) []T {
	var all []T
	for item := range v.Items() {
		if all = append(all, read(item)); len(all) == longestList {
			break
		}
	}
	return all
}
