package octext

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A builder applies sections in order, so that a later one overwrites what it shows of an object.
type builder struct {
	clock
	// step counts the sections so far.
	step int

	// project is where commands without -n look. Until a text changes it, it is
	// the one that the text started in, which a later description may reveal.
	project      string
	moved        bool
	firstProject string

	versions  shelf[cluster.Version]
	operators shelf[cluster.Operator]
	pools     shelf[cluster.Pool]
	nodes     shelf[cluster.Node]
	workloads shelf[cluster.Workload]
	pods      shelf[cluster.Pod]
	services  shelf[cluster.Service]
	claims    shelf[cluster.Claim]
	volumes   shelf[cluster.Volume]
	classes   shelf[cluster.Object]
	warnings  []cluster.Warning
	logs      []log
	told      []cluster.Quote

	platform   string
	nodeEvents []cluster.Warning

	// nodeOf has the pods that nodes' descriptions list.
	nodeOf map[cluster.Ref]string
	// listed has the step of each scope's last whole listing.
	listed map[cluster.Scope]int
	// namespaces has those in which each kind and name has been seen.
	namespaces map[cluster.Ref]sighting
}

// A sighting is the namespace of a name, unless the name is in several.
type sighting struct {
	namespace string
	several   bool
}

func newBuilder(now time.Time, namespaces map[cluster.Ref]sighting) *builder {
	return &builder{
		clock:  clock{now: now, births: map[cluster.Ref]time.Time{}, ages: map[cluster.Ref]string{}},
		listed: map[cluster.Scope]int{}, nodeOf: map[cluster.Ref]string{}, namespaces: namespaces,
	}
}

// read applies a text that starts in a project, and returns the project that it was seen to start in.
func (b *builder) read(sections []section, project string) string {
	b.project, b.moved, b.firstProject = project, false, ""
	for _, s := range sections {
		b.step++
		s.apply(b)
	}
	return b.firstProject
}

func (b *builder) enter(project string) { b.project, b.moved = project, true }

func (b *builder) learnProject(project string) {
	if b.project = project; !b.moved {
		b.firstProject = cmp.Or(b.firstProject, project)
	}
}

// namespaceOf returns where a command looked, or "" if that is not known.
func (b *builder) namespaceOf(c *command) string {
	switch {
	case c.verb == "" || c.allNamespaces:
		return ""
	case c.namespace != "":
		return nameOrNothing(c.namespace)
	}
	return b.project
}

// ref names an object. Where its namespace is not given, it is the only one in
// which the text shows that name, if there is such a one.
func (b *builder) ref(kind, namespace, name string) cluster.Ref {
	ref := cluster.Ref{Kind: kind, Name: name}
	if isClusterWide(kind) {
		return ref
	}
	if name == "" {
		return cluster.Ref{Kind: kind, Namespace: namespace}
	}
	seen, known := b.namespaces[ref]
	switch {
	case namespace == "" && !seen.several:
		namespace = seen.namespace
	case namespace != "" && namespace != seen.namespace:
		b.namespaces[ref] = sighting{namespace, known}
	}
	ref.Namespace = namespace
	return ref
}

// A shelf holds the objects of one type.
type shelf[T any] map[cluster.Ref]*entry[T]

type entry[T any] struct {
	value T
	// step is when it was last shown.
	step int
}

// get returns an object to write to.
func (s *shelf[T]) get(b *builder, ref cluster.Ref) *T {
	if *s == nil {
		*s = shelf[T]{}
	}
	e := (*s)[ref]
	if e == nil {
		e = &entry[T]{}
		*refOf(&e.value) = ref
		(*s)[ref] = e
	}
	e.step = b.step
	return &e.value
}

// replace takes whole objects. Those that name no namespace are in the given one.
func (s *shelf[T]) replace(b *builder, namespace string, values ...T) {
	for _, value := range values {
		value = deepCopy(value) // later sections write to it, and every section is applied twice
		ref := refOf(&value)
		if *ref = b.ref(ref.Kind, cmp.Or(ref.Namespace, namespace), ref.Name); ref.Name != "" {
			*s.get(b, *ref) = value
		}
	}
}

func deepCopy[T any](value T) (clone T) {
	data, _ := json.Marshal(value) // the model is made to be stored as JSON
	_ = json.Unmarshal(data, &clone)
	return clone
}

// refOf returns the Ref that every kind embeds.
func refOf[T any](value *T) *cluster.Ref {
	return reflect.ValueOf(value).Elem().FieldByName("Ref").Addr().Interface().(*cluster.Ref)
}

// current returns the objects in order, without those that a later listing shows to be gone.
func (s shelf[T]) current(b *builder) []T {
	var values []T
	for _, ref := range slices.SortedFunc(maps.Keys(s), compareRefs) {
		if s[ref].step > b.listedAt(ref) {
			values = append(values, s[ref].value)
		}
	}
	return values
}

// listedAt returns the step of the last whole listing that would have shown an object, or 0.
func (b *builder) listedAt(ref cluster.Ref) int {
	everywhere := b.listed[cluster.Scope{Kind: ref.Kind}]
	return max(everywhere, b.listed[cluster.Scope{Kind: ref.Kind, Namespace: ref.Namespace}])
}

func compareRefs(a, b cluster.Ref) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
}

func (b *builder) snapshot() *cluster.Snapshot {
	b.findOwners()
	s := &cluster.Snapshot{
		Operators: b.operators.current(b), Pools: b.pools.current(b), Nodes: b.nodes.current(b),
		Workloads: b.workloads.current(b), Pods: b.pods.current(b), Services: b.services.current(b),
		Claims: b.claims.current(b), Volumes: b.volumes.current(b), StorageClasses: b.classes.current(b),
		Warnings: distinctWarnings(b.warnings), NodeEvents: b.nodeEvents, Platform: b.platform,
	}
	if versions := b.versions.current(b); len(versions) > 0 {
		s.Version = &versions[0]
	}
	s.Logs, s.Told = b.placeLogs(s.Pods), b.told
	s.Listed = slices.SortedFunc(maps.Keys(b.listed), func(a, b cluster.Scope) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind))
	})
	return s
}
