package octext

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A description is what oc describe printed for one object, or a part of that,
// without its events: they are a table.
type description struct {
	*field
	command *command
	// kind is nil if it is not read or cannot be told, and name is empty if it cannot.
	kind *kind
	name string
	// ended is set if it runs down to its events.
	ended bool
	ref   cluster.Ref
	// started is a pod's start time.
	started time.Time
}

func (s *session) readDescription() int {
	first := s.lines[0]
	asked := s.command.verb == "describe"
	if !asked && !strings.HasPrefix(first.text, "Name:") && !strings.HasPrefix(first.text, "Events:") {
		return 0
	}
	if f := newField(first); !f.isKnown() && f.key != "Events" && !conditionRow().MatchString(first.text) &&
		!startsContainer(f, s.lines[1:]) {
		return 0
	}
	if first.gap && asked && !s.started && !strings.HasPrefix(first.text, "Name:") && first.indent == s.margin {
		return 0 // a remark, in the place of output that was left out
	}
	d := &description{field: &field{line: first}, command: s.command}
	n := d.read(s.lines)
	d.identify(s.subject)
	if d.command != s.command {
		s.begin(d.command)
	}
	s.subject, s.table, s.foreign, s.broken = d, nil, false, true
	s.add(d)
	return n
}

// read takes the lines that belong to the description, which are at least one, and counts them.
func (d *description) read(lines []line) int {
	t, margin, nested := tree{d.field}, lines[0].indent, false
	// Some editors put a blank line after every line.
	spaced := len(lines) > 2 && lines[1].gap && lines[2].gap
	for n := 0; n < len(lines); n++ {
		f := newField(lines[n])
		f.gap = f.gap && !spaced
		switch {
		case f.key == "Events" && (f.value == "" || f.value == "<none>"):
			d.ended = true
			return n + 1
		case f.key == "" && f.isCut():
			last := t[max(len(t)-2, 0)]
			last.children = append(last.children, f)
			continue
		case startsContainer(f, lines[n+1:]):
			f.key, f.value = container, f.key
		case n > 0 && f.key == "Name" && f.indent <= margin && (f.gap || nested), n > 0 && t.endsAt(f, margin):
			return n
		case f.key == "Message":
			n += f.readMessage(lines[n+1:])
		}
		margin, nested = min(margin, f.indent), nested || f.indent > margin
		t.add(f)
	}
	return len(lines)
}

// startsContainer reports whether a field is a container's name, which only the next line shows.
func startsContainer(f *field, rest []line) bool {
	if f.key == "" || f.value != "" || len(rest) == 0 {
		return false
	}
	next := rest[0].text
	return (strings.HasPrefix(next, "Container ID:") || strings.HasPrefix(next, "Image:")) && nameOrNothing(f.key) != ""
}

// endsAt reports whether a line is no part of the description.
func (t tree) endsAt(f *field, margin int) bool {
	switch {
	case f.isKnown():
		return false
	case f.indent > margin+1 && !f.gap:
		return f.key == "" && isEvent(f.line)
	case f.isFence() || isPrompt(f.line) || isHeader(f.line) || isEvent(f.line):
		return true
	case f.gap:
		// A script among a container's arguments has blank lines.
		return f.indent <= margin+4
	}
	inList := slices.ContainsFunc(t, func(open *field) bool { return slices.Contains(lists, open.key) && !open.nests })
	return f.key == "" && f.indent <= margin && (!inList || bareRow(f.line, &command{}) != nil)
}

func isEvent(l line) bool {
	return (strings.HasPrefix(l.text, "Warning") || strings.HasPrefix(l.text, "Normal")) && bareRow(l, &command{}) != nil
}

// maxMessage is the most lines of a message. Kubernetes keeps 80 of a container's last words.
const maxMessage = 100

// readMessage adds a message's further lines, which describe does not indent, and counts
// them. They are known for such only by the field that follows them.
func (f *field) readMessage(rest []line) int {
	for n, l := range rest[:min(len(rest), maxMessage)] {
		key, _, _ := strings.Cut(l.text, ":")
		if l.indent == f.indent && (key == "Reason" || key == "Status" || key == "Exit Code") {
			parts := []string{f.value}
			for _, l := range rest[:n] {
				parts = append(parts, l.text)
			}
			f.value = strings.TrimSpace(strings.Join(parts, "\n"))
			return n
		}
		if parents[key] != nil || key == "Events" || l.isFence() || l.isCut() || isPrompt(l) {
			break
		}
	}
	return 0
}

// identify finds whose description it is: from its own fields, from its command or,
// for a part that follows an interruption, from the part before.
func (d *description) identify(before *description) {
	c, target := d.command, d.command.target()
	if len(d.children) > 0 && d.children[0].key == "Name" && !d.isReference() {
		d.name, d.kind = nameOrNothing(d.children[0].value), d.ownKind()
		// oc describes every object whose name starts with the one that it is given.
		asked := c.verb == "describe" && (len(c.names) == 0 || slices.ContainsFunc(c.names, func(name string) bool {
			return nameOrNothing(name) == "" || strings.HasPrefix(d.name, name)
		}))
		switch {
		case !asked:
			d.command = &command{}
		case len(c.kinds) == 1 && c.kinds[0] != "all" && (before == nil || d.kind == nil) && d.get("Kind") == "":
			d.kind = kindsByName()[c.kinds[0]]
		}
		return
	}
	switch {
	case before != nil && !before.ended:
		d.kind, d.name = before.kind, before.name
	case c.verb == "describe" && before == nil:
		d.kind, d.name = kindsByName()[target.Kind], target.Name
		if target.Kind == "" && slices.Equal(c.kinds, []string{"ClusterVersion"}) {
			d.kind, d.name = kindsByName()["ClusterVersion"], "version"
		}
	}
}

// isReference reports whether a part starts at the name of some other object: a volume's, or a related one.
func (d *description) isReference() bool {
	return slices.ContainsFunc([]string{"Optional", "Resource", "Version"}, func(key string) bool {
		return d.child(key).exists() && d.command.verb == "describe" && !d.child("Labels").exists()
	})
}

func (d *description) ownKind() *kind {
	if name := d.get("Kind"); name != "" {
		group, _, _ := strings.Cut(d.get("API Version"), "/")
		if !strings.HasSuffix(group, ".openshift.io") {
			return nil // the kinds that Kubernetes has are described without these fields
		}
		return kindsByName()[kindOf(name+"."+group)]
	}
	for _, k := range kinds {
		for _, mark := range k.marks {
			if !slices.ContainsFunc(strings.Split(mark, "+"), func(key string) bool { return !d.child(key).exists() }) {
				return k
			}
		}
	}
	return nil
}

func (d *description) apply(b *builder) {
	if d.ref = (cluster.Ref{}); d.kind == nil || d.kind.describe == nil || d.name == "" {
		return
	}
	namespace := ""
	if len(d.children) > 0 && d.children[0].key == "Name" {
		namespace = nameOrNothing(d.get("Namespace"))
	}
	if c := d.command; namespace != "" && c.verb == "describe" && c.namespace == "" && !c.allNamespaces {
		b.learnProject(namespace)
	}
	d.ref = b.ref(d.kind.name, cmp.Or(namespace, b.namespaceOf(d.command)), d.name)
	d.kind.describe(b, d)
}

// describeObject reads what the descriptions of all kinds have in common.
func (b *builder) describeObject(o *cluster.Object, d *description) {
	o.Place = d.Place
	if labels := d.child("Labels"); labels.exists() {
		o.Labels = pairs(labels.items()...)
	}
	if kind, name, found := strings.Cut(d.get("Controlled By"), "/"); found {
		o.Owner = b.ref(kind, o.Namespace, name)
	}
	if created := b.date(cmp.Or(d.get("CreationTimestamp"), d.find("Creation Timestamp").value)); !created.IsZero() {
		o.Created = created
		b.created(o.Ref, created)
	}
	if lasts, found := strings.CutPrefix(d.get("Status"), "Terminating (lasts "); found {
		o.Deleted = cmp.Or(b.ago(strings.TrimSuffix(lasts, ")")), b.ago("0s"))
	}
	for _, c := range b.conditions(d) {
		setCondition(o, c)
	}
	if o.Kind == "ClusterOperator" {
		addCutMessage(o, d.find("Conditions").records())
	}
}

// addCutMessage gives a degraded operator the message of a condition that was cut off before its type.
func addCutMessage(o *cluster.Object, records []*field) {
	degraded := o.Conditions.Get("Degraded")
	if len(records) == 0 || !degraded.IsTrue() || degraded.Message != "" {
		return
	}
	if last := records[len(records)-1]; last.get("Status") == "" && last.get("Message") != "" {
		degraded.Place, degraded.Message = last.child("Message").Place, last.get("Message")
		setCondition(o, degraded)
	}
}

const datePattern = `\w{3},\s\d\d\s\w{3}\s\d{4}\s[\d:]{8}\s[+-]\d{4}`

// conditionRow fits the tables of conditions of pods, workloads, claims and nodes.
var conditionRow = lazily(`^([A-Z][\w./-]*)\s+(` + truthPattern + `)(?:\s+(` + datePattern + `)\s+(` + datePattern +
	`))?(?:\s+([A-Z]\w*))?(?:\s+(\S.*))?$`)

// conditions reads a table of conditions, or a list of them. The heading may have been cut.
func (b *builder) conditions(d *description) cluster.Conditions {
	status := d.child("Status")
	list := firstOf(d.child("Conditions"), status.child("Conditions"), status, d.field)
	var all cluster.Conditions
	for _, f := range list.children {
		if m := conditionRow().FindStringSubmatch(f.text); m != nil {
			b.date(m[3])
			all = append(all, cluster.Condition{
				Place: f.Place, Type: m[1], Status: m[2], Since: b.date(m[4]), Reason: m[5], Message: m[6],
			})
		}
	}
	for _, r := range list.records() {
		if status := r.get("Status"); r.get("Type") != "" && slices.Contains(strings.Split(truthPattern, "|"), status) {
			all = append(all, cluster.Condition{
				Place: cmp.Or(r.child("Message").Place, r.Place), Type: r.get("Type"), Status: status,
				Reason: r.get("Reason"), Message: r.get("Message"), Since: b.date(r.get("Last Transition Time")),
			})
		}
	}
	return all[:min(len(all), maxConditions)]
}

// maxConditions is more than any object has.
const maxConditions = 64

// setCondition lets a later showing win. If the status is the same, it keeps what only the earlier one said.
func setCondition(o *cluster.Object, c cluster.Condition) {
	i := slices.IndexFunc(o.Conditions, func(old cluster.Condition) bool { return old.Type == c.Type })
	if i < 0 {
		if len(o.Conditions) < maxConditions {
			o.Conditions = append(o.Conditions, c)
		}
		return
	}
	if old := o.Conditions[i]; old.Status == c.Status {
		c.Since = cmp.Or(c.Since, old.Since)
		// A table shows only a message's first line.
		if old.Message != "" && strings.HasPrefix(old.Message, strings.TrimSuffix(c.Message, "...")) {
			c.Place, c.Message = old.Place, old.Message
		}
		if c.Message == old.Message {
			c.Reason = cmp.Or(c.Reason, old.Reason)
		}
	}
	o.Conditions[i] = c
}
