package collect

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// nodeEvents are the reasons of the events in Snapshot.NodeEvents.
var nodeEvents = []string{"Rebooted", "NodeNotReady"}

// warnings holds events until it is known which of them explain something.
type warnings struct {
	held       shortlist[event]
	nodeEvents []cluster.Warning
	newest     time.Time
}

// An event has the name that tells its copies from its repeats, if that is known.
type event struct {
	cluster.Warning
	name string
}

// addEvent reads an event of either API group.
func (ws *warnings) addEvent(o *object) {
	get := o.root.Get
	about := cmp.Or(get("involvedObject"), get("regarding"))
	w := cluster.Warning{
		About:  reference(about.Get("kind").Text(), cmp.Or(about.Get("namespace").Text(), o.Namespace), about.Get("name").Text()),
		Reason: get("reason").Text(),
	}
	// What a claim is waiting for is told in normal events.
	isWarning := get("type").Text() == "Warning" || w.About.Kind == "PersistentVolumeClaim"
	isNodeEvent := w.About.Kind == "Node" && slices.Contains(nodeEvents, w.Reason)
	if !isWarning && !isNodeEvent {
		return
	}
	if _, container, ok := strings.Cut(about.Get("fieldPath").Text(), "{"); ok {
		w.Container = strings.TrimSuffix(container, "}")
	}
	w.Quote = o.quote(cmp.Or(get("message"), get("note")))
	w.Count = max(get("count").Int(), get("deprecatedCount").Int(), get("series", "count").Int(), 1)
	w.First = cmp.Or(get("firstTimestamp").Time(), get("deprecatedFirstTimestamp").Time(), get("eventTime").Time())
	w.Last = cmp.Or(
		get("series", "lastObservedTime").Time(), get("lastTimestamp").Time(), get("deprecatedLastTimestamp").Time(), w.First,
	)
	if isNodeEvent {
		ws.addNodeEvent(w)
	}
	if isWarning {
		ws.add(w, o.Name)
	}
}

func (ws *warnings) add(w cluster.Warning, name string) {
	if w.Last.After(ws.newest) {
		ws.newest = w.Last
	}
	ws.held.add(seat{w.About.Namespace, likeOf(w.About.Name) + "/" + w.Reason, w.About.Name, w.Place}, event{w, name}, heldWarnings)
}

// likeOf returns what the names of one owner's pods have in common.
func likeOf(name string) string { return name[:strings.LastIndexByte(name, '-')+1] }

func (ws *warnings) addNodeEvent(e cluster.Warning) {
	i, found := slices.BinarySearchFunc(ws.nodeEvents, e, func(a, b cluster.Warning) int {
		return cmp.Or(a.Last.Compare(b.Last), strings.Compare(a.About.Name, b.About.Name), strings.Compare(a.Text, b.Text))
	})
	if !found {
		ws.nodeEvents = slices.Insert(ws.nodeEvents, i, e)
		ws.nodeEvents = ws.nodeEvents[max(len(ws.nodeEvents)-maxNodeEvents, 0):]
	} else if comparePlaces(e.Place, ws.nodeEvents[i].Place) < 0 {
		ws.nodeEvents[i] = e
	}
}

// explaining returns the warnings about what is unhealthy, and those that have
// come in an unhealthy operator's namespaces since about when its trouble began.
func (ws *warnings) explaining(f *focus) []cluster.Warning {
	events := slices.DeleteFunc(ws.held.values(anyNumber, heldWarnings), func(e event) bool {
		began, isOperators := f.operators[e.About.Namespace]
		return !f.everything && !f.objects[e.About] && (!isOperators || e.Last.Before(began.Add(-noticedWithin)))
	})
	groups := grouped(events)
	var direct, others shortlist[cluster.Warning]
	perObject := map[cluster.Ref]int{}
	for _, w := range slices.Backward(groups) {
		if perObject[w.About]++; perObject[w.About] > warningsPerObject {
			continue
		}
		w.Text = abridge(w.Text)
		list, budget := &others, keptSmall
		if f.objects[w.About] {
			list, budget = &direct, keptLarge
		}
		list.add(seat{w.About.Namespace, w.About.Name, string(rune(perObject[w.About])), w.Place}, w, budget)
	}
	kept := append(direct.values(anyNumber, keptLarge), others.values(anyNumber, keptSmall)...)
	slices.SortFunc(kept, compareWarnings)
	return kept
}

// grouped adds up the events that say the same of one object, oldest first.
func grouped(events []event) []cluster.Warning {
	type sameness struct {
		about             cluster.Ref
		reason, container string
		shape             uint64
	}
	slices.SortFunc(events, func(a, b event) int { return compareWarnings(b.Warning, a.Warning) })
	groups, counted := map[sameness]cluster.Warning{}, map[cluster.Ref]bool{}
	for _, e := range events {
		id := cluster.Ref{Namespace: e.About.Namespace, Name: e.name}
		if e.name != "" && counted[id] {
			continue // an older copy
		}
		counted[id] = true
		key := sameness{e.About, e.Reason, e.Container, shapeOf([]byte(e.Text))}
		if group, ok := groups[key]; ok {
			group.Count, group.First = max(group.Count, 1)+max(e.Count, 1), gather.Earliest(group.First, e.First)
			e.Warning = group
		}
		groups[key] = e.Warning
	}
	return slices.SortedFunc(maps.Values(groups), compareWarnings)
}

func compareWarnings(a, b cluster.Warning) int {
	return cmp.Or(
		a.Last.Compare(b.Last), comparePlaces(a.Place, b.Place), compareRefs(a.About, b.About),
		strings.Compare(a.Reason, b.Reason), strings.Compare(a.Text, b.Text),
	)
}
