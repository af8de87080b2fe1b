package signature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// This file turns a snapshot's objects back into the API's form, which is what checks
// are written against. A field is there only if the snapshot has its value.

// subjectsOf returns a snapshot's objects by kind.
func subjectsOf(s *cluster.Snapshot) map[string][]subject {
	subjects := map[string][]subject{}
	add := func(r *restored) { subjects[r.Kind] = append(subjects[r.Kind], r.subject()) }
	if s.Version != nil {
		add(restore(s.Version.Object))
	}
	for _, o := range s.Operators {
		add(restore(o.Object))
	}
	for _, p := range s.Pools {
		add(restore(p.Object).set(p.Paused, "spec", "paused"))
	}
	for _, n := range s.Nodes {
		const daemon = "machineconfiguration.openshift.io/"
		add(restore(n.Object).set(n.Cordoned, "spec", "unschedulable").
			set(n.Config, "metadata", "annotations", daemon+"state").
			quote(n.ConfigReason, "metadata", "annotations", daemon+"reason"))
	}
	for _, w := range s.Workloads {
		add(restore(w.Object))
	}
	for _, p := range s.Pods {
		add(restorePod(p))
	}
	for _, c := range s.Claims {
		add(restore(c.Object).set(c.Phase, "status", "phase"))
	}
	for _, v := range s.Volumes {
		add(restore(v.Object).set(v.Phase, "status", "phase"))
	}
	for _, w := range slices.Concat(s.Warnings, s.NodeEvents) {
		add(restoreEvent(w))
	}
	return subjects
}

// A restored object knows where in the source its parts stood.
type restored struct {
	cluster.Ref
	fields map[string]any
	// places are by path, and that of the object itself has none.
	places map[string]cluster.Place
}

func restore(o cluster.Object) *restored {
	r := &restored{o.Ref, map[string]any{}, map[string]cluster.Place{"": o.Place}}
	r.set(o.Name, "metadata", "name").set(o.Namespace, "metadata", "namespace").set(o.Created, "metadata", "creationTimestamp")
	for label, value := range o.Labels {
		put(r.fields, value, "metadata", "labels", label) // a role's has no value
	}
	for _, c := range o.Conditions {
		item := r.append(c.Place, "status", "conditions")
		item.set(c.Type, "type").set(c.Status, "status").set(c.Reason, "reason").set(c.Message, "message").set(c.Since, "lastTransitionTime")
	}
	return r
}

func restorePod(p cluster.Pod) *restored {
	r := restore(p.Object).set(p.Node, "spec", "nodeName").set(p.Phase, "status", "phase").
		set(p.Reason, "status", "reason").quote(p.Message, "status", "message")
	for _, c := range p.Containers {
		if c.State.Phase == "" {
			continue // it is known only from the pod's spec
		}
		list := "containerStatuses"
		if c.Init {
			list = "initContainerStatuses"
		}
		item := r.append(c.State.Place, "status", list).set(c.Name, "name").set(int64(c.Restarts), "restartCount")
		item.fields["ready"] = c.Ready
		for key, state := range map[string]cluster.State{"state": c.State, "lastState": c.Last} {
			phase := string(state.Phase)
			item.set(state.Reason, key, phase, "reason").set(state.Message, key, phase, "message").set(state.Finished, key, phase, "finishedAt")
			if state.Phase == cluster.Terminated {
				item.set(int64(state.ExitCode), key, phase, "exitCode")
			}
			r.places[pathKey[any]("status", list, len(valueAt(r.fields, "status", list).([]any))-1, key)] = state.Place
		}
	}
	return r
}

// restoreEvent names an event by its place, since a snapshot keeps no name.
func restoreEvent(w cluster.Warning) *restored {
	ref := cluster.Ref{Kind: "Event", Namespace: w.About.Namespace, Name: fmt.Sprint(w.Place)}
	r := &restored{ref, map[string]any{}, map[string]cluster.Place{"": w.Place}}
	return r.set(w.About.Kind, "involvedObject", "kind").set(w.About.Namespace, "involvedObject", "namespace").
		set(w.About.Name, "involvedObject", "name").set(w.Reason, "reason").set(w.Text, "message").
		set(int64(w.Count), "count").set(w.Last, "lastTimestamp")
}

// set leaves out false, an empty string and a zero time: the source may have had no such field.
func (r *restored) set(value any, path ...string) *restored {
	if at, isTime := value.(time.Time); isTime {
		if value = ""; !at.IsZero() {
			value = at.Format(time.RFC3339Nano)
		}
	}
	if value != "" && value != false {
		put(r.fields, value, path...)
	}
	return r
}

func (r *restored) quote(q cluster.Quote, path ...string) *restored {
	r.places[pathKey(path...)] = q.Place
	return r.set(q.Text, path...)
}

// append adds an item to the list in a section, such as status.
func (r *restored) append(at cluster.Place, section, list string) *restored {
	items, _ := valueAt(r.fields, section, list).([]any)
	item := &restored{fields: map[string]any{}}
	r.places[pathKey[any](section, list, len(items))] = at
	put(r.fields, append(items, item.fields), section, list)
	return item
}

func put(fields map[string]any, value any, path ...string) {
	for _, key := range path[:len(path)-1] {
		if fields[key] == nil {
			fields[key] = map[string]any{}
		}
		fields = fields[key].(map[string]any)
	}
	fields[path[len(path)-1]] = value
}

func pathKey[T any](path ...T) string {
	var b strings.Builder
	for _, step := range path {
		fmt.Fprint(&b, step, " ")
	}
	return b.String()
}

func (r *restored) subject() subject {
	return subject{
		id: fmt.Sprint(r.Ref), kind: r.Kind, namespace: r.Namespace, name: r.Name,
		fields: r.fields, abridged: true, locate: r.locate,
	}
}

// locate quotes the value at a path, at the nearest place that is known.
func (r *restored) locate(literal *string, path []any) finding.Evidence {
	var place cluster.Place
	for i := len(path); i >= 0 && place.Line == 0; i-- {
		place = r.places[pathKey(path[:i]...)]
	}
	value := valueBelow(r.fields, path)
	if fields, isMap := value.(map[string]any); isMap {
		value = slices.DeleteFunc([]any{fields["message"], fields["reason"]}, func(v any) bool { return v == nil })
	}
	lines := strings.Split(flatten(value), "\n")
	i := slices.IndexFunc(lines, func(line string) bool { return literal != nil && strings.Contains(strings.ToLower(line), *literal) })
	return finding.Evidence{File: place.File, Line: place.Line, Text: cmp.Or(lines[max(i, 0)], r.Name)}
}
