package signature

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

// defaultWindow is how shortly before the gather a line or an event is current.
const defaultWindow = time.Hour

func (c *check) readsLogs() bool { return c.Log != nil || c.Journal != nil }

// historical reports whether the check reads what happened rather than what is.
func (c *check) historical() bool { return c.readsLogs() || c.Event != nil }

func (c *check) numerous() bool {
	return slices.Contains(c.target.kinds, "Pod") || slices.Contains(c.target.kinds, "Event")
}

// A target is what all places that hold structured data come down to: which
// objects, which items in them, and where an item has its message.
type target struct {
	kinds           []string
	files           []string // for data that is not a Kubernetes object
	namespace, name globs
	fields          [][]string
	reasons         globs
	// pick reports whether an item is of interest.
	pick func(object, item any) (picked, bool)
}

type picked struct {
	message  []any // a path from the item
	at       time.Time
	captures map[string]string
}

func (c *check) aim() (*target, error) {
	switch {
	case c.Condition != nil:
		return c.Condition.target()
	case c.Object != nil:
		fields, err := parsePaths(c.Object.Field)
		return &target{kinds: c.Object.Kind, namespace: c.Object.Namespace, name: c.Object.Name, fields: fields, pick: pickAny}, err
	case c.Container != nil:
		return c.Container.target(), nil
	case c.Event != nil:
		return c.Event.target(), nil
	case c.Alert != nil:
		return &target{files: alertFiles, name: c.Alert.Name, fields: [][]string{nil}, pick: pickAlert}, nil
	case c.Etcd != nil:
		fields, err := parsePaths(c.Etcd.Field)
		return &target{files: []string{"etcd_info/" + c.Etcd.File + ".json"}, fields: fields, pick: pickAny}, err
	}
	return nil, nil
}

func pickAny(object, _ any) (picked, bool) {
	return picked{at: timeAt(object, "metadata", "creationTimestamp")}, true
}

var typeAndStatus = regexp.MustCompile(`^[\w./-]+=(True|False|Unknown)$`)

func (p *conditionPlace) target() (*target, error) {
	t := &target{kinds: p.Kind, namespace: p.Namespace, name: p.Name, reasons: p.Reason, fields: [][]string{{"status", "conditions"}}}
	if (p.Operator == nil) == (p.Kind == nil) {
		return nil, errors.New("a condition needs either operator or kind")
	}
	if p.Operator != nil {
		t.kinds, t.name = []string{"ClusterOperator"}, p.Operator
	}
	for _, is := range p.Is {
		if !typeAndStatus.MatchString(is) {
			return nil, fmt.Errorf("%q is not a type and status such as Degraded=True", is)
		}
	}
	t.pick = func(_, item any) (picked, bool) {
		kind, reason := stringAt(item, "type"), stringAt(item, "reason")
		if !slices.Contains(p.Is, kind+"="+stringAt(item, "status")) ||
			!slices.ContainsFunc(strings.Split(reason, "::"), func(part string) bool { return selects(p.Reason, part) }) {
			return picked{}, false
		}
		return picked{[]any{"message"}, timeAt(item, "lastTransitionTime"), map[string]string{"condition": kind, "reason": reason}}, true
	}
	return t, nil
}

func (p *containerPlace) target() *target {
	return &target{
		kinds: []string{"Pod"}, namespace: p.Namespace, name: p.Pod, reasons: slices.Concat(p.Waiting, p.Terminated),
		fields: [][]string{{"status", "initContainerStatuses"}, {"status", "containerStatuses"}},
		pick:   p.pick,
	}
}

func (p *containerPlace) pick(pod, item any) (picked, bool) {
	name := stringAt(item, "name")
	for _, state := range [][]any{{"state", "waiting"}, {"state", "terminated"}, {"lastState", "terminated"}} {
		detail := valueAt(item, state...)
		reason, wanted := stringAt(detail, "reason"), p.Terminated
		if state[1] == "waiting" {
			wanted = p.Waiting
		}
		anyState := p.Waiting == nil && p.Terminated == nil && state[0] == "state"
		if detail != nil && selects(p.Name, name) && (anyState || wanted != nil && selects(wanted, reason)) {
			at := timeAt(detail, "finishedAt")
			if state[1] == "waiting" {
				at = unreadySince(pod)
			}
			return picked{state, at, map[string]string{"container": name, "reason": reason}}, true
		}
	}
	return picked{}, false
}

func unreadySince(pod any) time.Time {
	for _, condition := range items(pod, []string{"status", "conditions"}) {
		if stringAt(condition, "type") == "Ready" {
			return timeAt(condition, "lastTransitionTime")
		}
	}
	return time.Time{}
}

func (p *eventPlace) target() *target {
	t := &target{kinds: []string{"Event"}, namespace: p.Namespace, reasons: p.Reason, fields: [][]string{nil}}
	t.pick = func(event, _ any) (picked, bool) {
		name, reason := stringAt(event, "involvedObject", "name"), stringAt(event, "reason")
		captures := map[string]string{"name": name, "reason": reason, "node": stringAt(event, "source", "host")}
		if kind := stringAt(event, "involvedObject", "kind"); kind == "Pod" || kind == "Node" {
			captures[strings.ToLower(kind)] = name
		}
		at := slices.MaxFunc([]time.Time{
			timeAt(event, "lastTimestamp"), timeAt(event, "eventTime"), timeAt(event, "series", "lastObservedTime"),
		}, time.Time.Compare)
		return picked{[]any{"message"}, at, captures}, selects(p.Name, name) && selects(p.Reason, reason)
	}
	return t
}

var alertFiles = []string{"monitoring/alerts.json", "monitoring/prometheus/rules.json"}

func pickAlert(alert, _ any) (picked, bool) {
	captures := map[string]string{}
	for _, label := range []string{"namespace", "pod", "node"} {
		captures[label] = stringAt(alert, "labels", label)
	}
	return picked{[]any{"annotations"}, timeAt(alert, "activeAt"), captures}, stringAt(alert, "state") == "firing"
}

// findKeywords returns the words that mark what a check without text matches.
func (c *check) findKeywords() phrases {
	words := slices.Clone(c.Mentions)
	if words == nil {
		for _, reason := range c.target.reasons {
			words = append(words, strings.ReplaceAll(string(reason), "*", "<...>"))
		}
	}
	var keywords phrases
	for _, word := range words {
		p, err := phrase.Compile(word)
		if err != nil {
			return nil // a bare "*" marks nothing
		}
		keywords = append(keywords, pattern{Phrase: p})
	}
	return keywords
}

// captureNames returns every name that the check can give a value.
func (c *check) captureNames() []string {
	names := slices.AppendSeq(c.wording.captureNames(), maps.Keys(c.Capture))
	names = append(names, "count")
	switch {
	case c.Cluster != nil:
		return []string{"version", "from"}
	case c.Log != nil:
		return append(names, "namespace", "pod", "container")
	case c.Journal != nil:
		return append(names, "unit", "node")
	case c.Same != "":
		names = append(names, "total")
	}
	return append(names, "kind", "namespace", "name", "operator", "node", "pod", "container", "condition", "reason")
}
