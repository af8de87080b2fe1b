package octext

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// Pasting destroys a table's alignment, so a cell is known by its shape and not by
// its position. The shapes also keep prose from being taken for a row.
const (
	namePattern   = `[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?`
	agePattern    = `(?:(?:\d+[smhdy]){1,2}|<unknown>|<invalid>)`
	repeatPattern = agePattern + `(?:\s\(x\d+\sover\s` + agePattern + `\))?`
	truthPattern  = `True|False|Unknown`
	textPattern   = `\S.*?`
)

// shapes are by column or, where kinds differ, by kind and column. One that ends
// in | may be empty, as may a column that is not here.
var shapes = map[string]string{
	"NAMESPACE": namePattern,
	"NAME":      `(?:[a-z][a-z0-9.]*/)?` + namePattern,
	"AGE":       agePattern,
	"MESSAGE":   textPattern + `|`,
	"READY":     `\d+(?:/\d+)?`, "DESIRED": `\d+`, "CURRENT": `\d+`, "UP-TO-DATE": `\d+`, "AVAILABLE": `\d+`,

	"VERSION": `\d+\.\d+\S*|`, "SINCE": agePattern + `|`,
	"PROGRESSING": truthPattern, "DEGRADED": truthPattern, "UPDATED": truthPattern, "UPDATING": truthPattern,
	"ClusterOperator AVAILABLE": truthPattern, "ClusterVersion AVAILABLE": truthPattern,
	"ClusterVersion NAME": `(?:clusterversion\S*/)?version`, "ClusterVersion STATUS": textPattern + `|`,
	"CONFIG": `rendered-\S+|`, "MACHINECOUNT": `\d+`, "READYMACHINECOUNT": `\d+`, "UPDATEDMACHINECOUNT": `\d+`,
	"DEGRADEDMACHINECOUNT": `\d+`, "MachineConfigPool AGE": agePattern + `|`,

	"Node STATUS": `(?:Ready|NotReady|Unknown)(?:,SchedulingDisabled)?`, "ROLES": `[a-z0-9,.-]+|<none>`,
	"Node VERSION": `v\d\S*|`, "OS-IMAGE": textPattern + `|`, "CONTAINER-RUNTIME": `\S+://\S*|<unknown>|`,

	"Pod READY": `\d+/\d+`, "Pod STATUS": `[A-Z][\w:/]*`, "RESTARTS": `\d+(?:\s\(` + agePattern + `\sago\))?`,
	"IP": `[\da-fx.:]+|<none>|`, "NODE": namePattern + `|<none>|`,
	"NOMINATED_NODE": namePattern + `|<none>|`, "READINESS_GATES": `\d+/\d+|<none>|`,
	"Deployment READY": `\d+/\d+`, "StatefulSet READY": `\d+/\d+`, "REVISION": `\d+`,
	"Job STATUS": `[A-Z]\w+`, "COMPLETIONS": `\d+/\d+(?:\sof\s\d+)?`, "DURATION": agePattern + `|`,
	"SCHEDULE": `@\w+(?:\s\w+)?|(?:\S+\s){4}\S+`, "SUSPEND": `True|False|<unset>`, "ACTIVE": `\d+`,

	"Service TYPE": `ClusterIP|NodePort|LoadBalancer|ExternalName`,
	"ENDPOINTS":    `<none>|[\d\[]\S*[.:]\S*(?:\s\+\s\d+\smore\.\.\.)?|`,

	"PersistentVolumeClaim STATUS": `Pending|Bound|Lost|Terminating`,
	"PersistentVolume STATUS":      `Pending|Available|Bound|Released|Failed|Terminating`,
	"VOLUME":                       namePattern + `|`, "STORAGECLASS": namePattern + `|`, "CLAIM": `\S+/\S+|`,
	"CAPACITY": `\d[\d.]*[A-Za-z]{0,2}|`, "ACCESS_MODES": `R[WO][OXP,RW]+|`, "RECLAIM_POLICY": `Retain|Delete|Recycle`,
	"VOLUMEATTRIBUTESCLASS": namePattern + `|<unset>`, "VOLUMEMODE": `Filesystem|Block|<unset>|`,
	"StorageClass NAME": `(?:storageclass\S*/)?` + namePattern + `(?:\s\(default\))?`, "PROVISIONER": `\S+[./]\S+`,

	"LAST_SEEN": repeatPattern + `|\d{4}-\d\d-\d\dT\S+`, "Event AGE": repeatPattern,
	"Event TYPE": `Normal|Warning`, "Event REASON": `[A-Za-z]\w*`, "OBJECT": `[A-Za-z][\w.]*/\S+`,
	"SUBOBJECT": `spec\.\S+|`, "FROM": sourcePattern, "SOURCE": sourcePattern,
	"FIRST_SEEN": agePattern, "COUNT": `\d+`,
}

// sourcePattern fits "kubelet" and "kubelet, worker-1". Some events have no source.
const sourcePattern = `[a-z][^\s,]*[^\s,:](?:,\s\S+)?|`

// A layout is the columns of one table.
type layout struct {
	kind    *kind
	columns []string
	pattern func() *regexp.Regexp
}

func newLayout(k *kind, columns []string) *layout {
	return &layout{k, columns, sync.OnceValue(func() *regexp.Regexp {
		var pattern strings.Builder
		for _, column := range columns {
			shape, optional := strings.CutSuffix(cmp.Or(shapes[k.name+" "+column], shapes[column], `\S+|`), "|")
			pattern.WriteString(`(?:(` + shape + `)(?:\s+|$))`)
			if optional {
				pattern.WriteString("?")
			}
		}
		// People point at the row that matters.
		return regexp.MustCompile(`^` + pattern.String() + `(?:(?:<[-=<]|←|#\s).*)?$`)
	})}
}

// A row is one object's line of a table.
type row struct {
	line
	*layout
	cells   []string
	command *command
	// subject is the description that a row of events stands under, if any.
	subject *description
	ref     cluster.Ref
}

func (t *layout) read(l line) *row {
	m := t.pattern().FindStringSubmatch(l.text)
	if m == nil {
		return nil
	}
	r := &row{line: l, layout: t, cells: m[1:]}
	if kind, _, found := strings.Cut(r.cell("NAME"), "/"); found {
		// The prefix tells apart the kinds that share their columns.
		k := kindsByName()[kindOf(kind)]
		if k == nil || !slices.Equal(k.headers, t.kind.headers) {
			return nil
		}
		r.layout = &layout{k, t.columns, t.pattern}
	}
	return r
}

// cell returns "" for a column that is absent or has no value.
func (r *row) cell(column string) string {
	if i := slices.Index(r.columns, column); i >= 0 {
		return orNothing(r.cells[i])
	}
	return ""
}

func (t *layout) has(column string) bool { return slices.Contains(t.columns, column) }

func (r *row) apply(b *builder) {
	_, name := cutLast(r.cell("NAME"), "/")
	name, _, _ = strings.Cut(name, " ")
	r.ref = b.ref(r.kind.name, cmp.Or(r.cell("NAMESPACE"), b.namespaceOf(r.command)), name)
	r.kind.row(b, r)
}

// These bound the patterns that one text has compiled.
const (
	maxColumns = 24
	maxLayouts = 128
)

var joinColumns = strings.NewReplacer(
	"LAST SEEN", "LAST_SEEN", "FIRST SEEN", "FIRST_SEEN", "ACCESS MODES", "ACCESS_MODES",
	"RECLAIM POLICY", "RECLAIM_POLICY", "NOMINATED NODE", "NOMINATED_NODE", "READINESS GATES", "READINESS_GATES",
	"NODE SELECTOR", "NODE_SELECTOR", "TRIGGERED BY", "TRIGGERED_BY", "LAST SCHEDULE", "LAST_SCHEDULE",
)

var headerLine = lazily(`^(?:(?:NAME|NAMESPACE|LAST\sSEEN)(?:\s+[A-Z][A-Z0-9()/%._-]*)+|` +
	`Type\s+Reason\s+Age\s+From\s+Message)$`)

func isHeader(l line) bool { return startsWithAny(l.text, "NLT") && headerLine().MatchString(l.text) }

// layoutUnder returns the layout that a header starts, or nil for a kind that is not read.
func (s *session) layoutUnder(header line) *layout {
	text := joinColumns.Replace(strings.ToUpper(strings.Join(strings.Fields(header.text), " ")))
	columns := strings.Fields(text)
	var found *kind
	for _, k := range kinds {
		fits := slices.ContainsFunc(k.headers, func(start string) bool {
			return strings.HasPrefix(strings.TrimPrefix(text, "NAMESPACE ")+" ", start+" ")
		})
		if fits && (found == nil || slices.Contains(s.command.kinds, k.name)) {
			found = k
		}
	}
	if found == nil || len(columns) > maxColumns {
		return nil
	}
	key := found.name + " " + text
	if s.layouts[key] == nil && len(s.layouts) < maxLayouts {
		s.layouts[key] = newLayout(found, columns)
	}
	return s.layouts[key]
}

// bareLayouts are those that a row with no header may have.
var bareLayouts = sync.OnceValue(func() []*layout {
	var all []*layout
	for _, k := range kinds {
		for _, header := range k.headers {
			columns := strings.Fields(header + " " + k.wide)
			all = append(all, newLayout(k, columns))
			if !k.clusterWide && header != describedEvents {
				all = append(all, newLayout(k, append([]string{"NAMESPACE"}, columns...)))
			}
		}
	}
	return all
})

// bareRow reads a row that has lost its header, as to grep.
func bareRow(l line, c *command) *row {
	if !mayBeRow(l.text) {
		return nil
	}
	prefixed := strings.Contains(l.text, "/")
	for _, t := range bareLayouts() {
		asked := slices.Contains(c.kinds, t.kind.name)
		if !asked && !t.kind.distinct && !prefixed {
			continue
		}
		if r := t.read(l); r != nil && (asked || r.speaksForItself()) && (c.allNamespaces || r.hasSureNamespace()) {
			return r
		}
	}
	return nil
}

// mayBeRow is a quick test for the age, or the row of conditions, that nearly every row has.
func mayBeRow(text string) bool {
	for word := range strings.FieldsSeq(text[:min(len(text), 400)]) {
		isAge := startsWithAny(word, "0123456789") && strings.IndexByte("smhdy", word[len(word)-1]) >= 0
		if isAge || slices.Contains([]string{"False", "Warning", "<unknown>", "<invalid>"}, word) {
			return true
		}
	}
	return false
}

// speaksForItself reports whether a row that no command asked for is surely what it seems.
func (r *row) speaksForItself() bool {
	switch {
	case strings.Contains(r.cell("NAME"), "/"):
		return true
	case r.kind.name == "ClusterOperator":
		return r.cell("SINCE") != ""
	case r.kind.name == "MachineConfigPool":
		return r.cell("CONFIG") != ""
	case r.kind.name == "PersistentVolumeClaim":
		return r.cell("ACCESS_MODES") != "" || r.cell("STATUS") == "Pending" && strings.Contains(r.text, "Pending   ")
	case r.kind.name == "Deployment":
		return r.has("READY")
	}
	return r.kind.distinct
}

// hasSureNamespace tells the namespace of oc get -A from a word of prose before a row.
func (r *row) hasSureNamespace() bool {
	namespace := r.cell("NAMESPACE")
	rest := r.text[len(namespace):]
	return namespace == "" || namespace == "default" || strings.Contains(namespace, "-") ||
		strings.HasPrefix(rest, "  ") || strings.HasPrefix(rest, "\t")
}

func orNothing(value string) string {
	switch value {
	case "<none>", "<unset>", "<unknown>", "<nil>":
		return ""
	}
	return value
}

// number returns the number with which s starts, or 0.
func number(s string) int {
	n, _ := strconv.Atoi(s[:min(len(s)-len(strings.TrimLeft(s, "0123456789")), 9)])
	return n
}

// cutLast splits s at its last separator. With none, all of s comes after.
func cutLast(s, separator string) (before, after string) {
	i := strings.LastIndex(s, separator)
	if i < 0 {
		return "", s
	}
	return s[:i], s[i+len(separator):]
}
