package rootcause

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

var nameLike = lazily(`[A-Za-z0-9][A-Za-z0-9.-]*[A-Za-z0-9]|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]+`)

// mentioned returns the faults of the objects that a text names, by name or by
// address. A name such as "console" may be just a word, so it counts only if the
// text also names its namespace, or if the object is the speaker's own.
func (t *tracer) mentioned(text string, isOwn func(cluster.Ref) bool) []*fault {
	var names []string
	for _, word := range nameLike().FindAllString(text, -1) {
		names = append(names, word)
		// As in apiserver.openshift-apiserver, or a service's host name.
		if parts := strings.Split(word, "."); len(parts) == 2 || slices.Contains(parts, "svc") {
			names = append(names, parts[:min(len(parts), 2)]...)
		}
	}
	var faults []*fault
	seen := map[cluster.Ref]bool{}
	for _, name := range names {
		for _, ref := range t.known[name] {
			certain := ref.Kind == "Node" || ref.Name != name || ref.Kind == "Pod" && t.top(ref) != ref
			if !seen[ref] && (certain || isOwn(ref) || slices.Contains(names, ref.Namespace)) {
				seen[ref] = true
				faults = append(faults, t.examine(ref)...)
			}
		}
	}
	return faults
}

// behind returns the faults that would explain an error, among the objects that
// it names. Only a call that got no answer has any: a refusal is its own cause.
func (t *tracer) behind(m meaning, namespace string) []*fault {
	if m.reason != Webhook && m.reason.weight() != saysUnreachable {
		return nil
	}
	named := t.mentioned(m.line, func(ref cluster.Ref) bool { return ref.Kind == "Service" && ref.Namespace == namespace })
	if m.reason == Webhook {
		// The message also names the object that was being written.
		named = slices.Concat(ofKind(named, "Service"), t.servers(m.line))
	}
	return filter(named, func(f *fault) bool {
		return f.endsIn(func(end *fault) bool {
			return end.Kind == "Pod" || end.reason == NodeDown || end.reason == NodeNetwork
		})
	})
}

var serviceHost = lazily(`//([a-z0-9-]+)\.([a-z0-9-]+)\.svc`)

// servers returns the faults of the workload that a service in a URL is named
// after. A source may have no services, or endpoints that lag behind.
func (t *tracer) servers(text string) []*fault {
	host := serviceHost().FindStringSubmatch(text)
	if host == nil {
		return nil
	}
	return t.running(func(ref cluster.Ref) bool {
		return ref.Namespace == host[2] && strings.HasPrefix(host[1], t.top(ref).Name)
	})
}

// running returns the faults of some topmost workloads, and of pods that have none in the snapshot.
func (t *tracer) running(chosen func(cluster.Ref) bool) []*fault {
	var faults []*fault
	for _, ref := range t.refs {
		switch t.objects[ref].(type) {
		case *cluster.Workload, *cluster.Pod:
			if top := t.top(ref); (top == ref || t.objects[top] == nil) && chosen(ref) && !t.isSpent(ref) {
				faults = append(faults, t.examine(ref)...)
			}
		}
	}
	return faults
}
