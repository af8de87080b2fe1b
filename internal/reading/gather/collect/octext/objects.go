package octext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
)

// maxDocuments bounds the pieces of YAML or JSON that are read in one text, since each has a fixed cost.
const maxDocuments = 500

var (
	objectReader = sync.OnceValue(func() *gather.Reader {
		return gather.NewReader(config.DefaultLimits(), collect.Plan())
	})

	// topKey fits what an object or a List has at its margin.
	topKey = lazily(`^(?:(?:apiVersion|kind|metadata|spec|status|items|subsets|provisioner|parameters|reclaimPolicy|` +
		`volumeBindingMode|allowVolumeExpansion|count|eventTime|\w+Timestamp|involvedObject|message|reason|` +
		`reporting\w+|source|type):(?:\s|$)|- [a-z]\w*:(?:\s|$)|---$)`)
)

// objects are those of a piece of YAML or JSON, or of the files beside a text.
type objects struct {
	*cluster.Snapshot
	command *command
}

// readObjects finds where YAML or JSON starts and ends, and leaves the rest to gather.
func (s *session) readObjects() int {
	n := s.objectLines()
	if n == 0 {
		return 0
	}
	lines, c := s.lines[:n], s.command
	if n > 1 && strings.HasPrefix(lines[0].text, "kind: ") && strings.HasPrefix(lines[1].text, "message: ") {
		return 0 // an item of a status, which only names a kind
	}
	s.begin(&command{})
	// A manifest says what someone asked for, and not how the cluster is.
	status := slices.IndexFunc(lines, func(l line) bool { return l.text == "status:" || l.text == `"status": {` })
	if s.documents++; status < 0 && c.verb != "get" || s.documents > maxDocuments {
		return n
	}
	read := parseObjects(lines, c)
	if status >= 0 && isEmpty(read) {
		whole := beforeLastItem(lines) // it may have been cut off there
		if read = parseObjects(whole, c); !isEmpty(read) && len(s.unread)+n < longestPaste {
			s.unread = append(s.unread, lines[len(whole):]...)
		}
	}
	if status >= 0 && isEmpty(read) && len(s.unread)+n < longestPaste {
		s.unread = append(s.unread, lines[status:]...) // an object of any kind has conditions
	}
	if status >= 0 && slices.ContainsFunc(lines[status:], line.isCut) {
		// A count that was cut would be taken for zero.
		read.Workloads = slices.DeleteFunc(read.Workloads, func(w cluster.Workload) bool { return w.Ready == 0 })
	}
	s.sections = append(s.sections, &objects{read, c})
	return n
}

// objectLines returns the length of the YAML or JSON that starts at the first line, or 0.
func (s *session) objectLines() int {
	first := s.lines[0]
	isJSON := first.text == "{" && len(s.lines) > 1 &&
		(strings.HasPrefix(s.lines[1].text, `"apiVersion"`) || strings.HasPrefix(s.lines[1].text, `"kind"`))
	key, _, _ := strings.Cut(strings.TrimPrefix(first.text, "- "), ":")
	isYAML := key == "apiVersion" || key == "kind" || s.command.verb == "get" && (key == "status" || key == "spec")
	if !isJSON && (!isYAML || !topKey().MatchString(first.text)) {
		return 0
	}
	for n, l := range s.lines[1:] {
		switch {
		case l.indent > first.indent, l.isCut():
		case isJSON && l.text == "}":
			return n + 2
		case isJSON || l.indent < first.indent || !topKey().MatchString(l.text):
			return n + 1
		}
	}
	return len(s.lines)
}

// restore puts lines back as oc wrote them, with a blank one for each that is missing.
func restore(lines []line) string {
	var text strings.Builder
	at := lines[0].Line
	for _, l := range lines {
		if !l.isCut() {
			text.WriteString(strings.Repeat("\n", l.Line-at) + strings.Repeat(" ", l.indent-lines[0].indent) + l.text)
			at = l.Line
		}
	}
	return text.String() + "\n"
}

// identity returns the fields that say whose YAML it is, if those were cut and the command tells.
func identity(lines []line, c *command) string {
	target := c.target()
	k := kindsByName()[target.Kind]
	isNamed := slices.ContainsFunc(lines, func(l line) bool {
		return l.text == "metadata:" && l.indent == lines[0].indent
	})
	if first := lines[0].text; k == nil || target.Name == "" || isNamed || first != "status:" && first != "spec:" {
		return ""
	}
	version := strings.TrimPrefix(k.group+"/v1", "/")
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  name: %q\n", version, k.name, target.Name)
}

func (o *objects) apply(b *builder) {
	b.saw(o.Now)
	namespace := b.namespaceOf(o.command)
	if o.Version != nil {
		b.versions.replace(b, namespace, *o.Version)
	}
	b.operators.replace(b, namespace, o.Operators...)
	b.pools.replace(b, namespace, o.Pools...)
	b.nodes.replace(b, namespace, o.Nodes...)
	b.workloads.replace(b, namespace, o.Workloads...)
	b.pods.replace(b, namespace, o.Pods...)
	b.services.replace(b, namespace, o.Services...)
	b.claims.replace(b, namespace, o.Claims...)
	b.volumes.replace(b, namespace, o.Volumes...)
	b.classes.replace(b, namespace, o.StorageClasses...)
	b.warnings = append(b.warnings, o.Warnings...)
	b.platform = cmp.Or(o.Platform, b.platform)
	b.nodeEvents = append(b.nodeEvents, o.NodeEvents...)
}

func parseObjects(lines []line, c *command) *cluster.Snapshot {
	var collector collect.Collector
	collector.Add(&cluster.Snapshot{}) // so that it keeps the healthy ones too
	objectReader().Pasted(lines[0].File, lines[0].Line, closed(restore(lines))+identity(lines, c), &collector)
	return collector.Snapshot(time.Time{}, "", 0)
}

// closed ends the objects and lists that some JSON leaves open, as oc indents it.
func closed(text string) string {
	if !strings.HasPrefix(text, "{") {
		return text
	}
	var open []byte
	for l := range strings.Lines(text) {
		switch l = strings.TrimRight(l, ",\n"); {
		case strings.HasSuffix(l, "{"):
			open = append(open, '}')
		case strings.HasSuffix(l, "["):
			open = append(open, ']')
		case startsWithAny(strings.TrimSpace(l), "}]") && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	slices.Reverse(open)
	return strings.TrimRight(text, ",\n") + "\n" + string(open)
}

// beforeLastItem returns some YAML or JSON without the last item of its last list.
func beforeLastItem(lines []line) []line {
	for i, l := range slices.Backward(lines) {
		if i > 0 && (strings.HasPrefix(l.text, "- ") || l.text == "{") {
			return lines[:i]
		}
	}
	return lines
}
