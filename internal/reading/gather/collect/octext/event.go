package octext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

var (
	repeats = lazily(`^(\S+)\s\(x(\d+)\sover\s(\S+)\)$`)
	// podMention fits the messages of the scheduler and the kubelet that name their own pod.
	podMention = lazily(`^Successfully assigned ([a-z0-9-]+)/(\S+) to |` +
		`(?:in pod |sandbox k8s_)([a-z0-9.-]+)_([a-z0-9-]+)[(_]`)
	containerMention = lazily(`^spec\.\w+\{(\S+)\}$|restarting failed container (\S+) in pod`)
)

func (b *builder) eventRow(r *row) {
	w := cluster.Warning{About: b.subjectOf(r), Reason: r.cell("REASON")}
	w.Quote, w.Count = r.quote(r.cell("MESSAGE")), max(number(r.cell("COUNT")), 1)
	last, first := cmp.Or(r.cell("LAST_SEEN"), r.cell("AGE")), r.cell("FIRST_SEEN")
	if m := repeats().FindStringSubmatch(last); m != nil {
		last, w.Count, first = m[1], number(m[2]), m[3]
	}
	w.Last = cmp.Or(b.ago(last), b.date(last))
	w.First = cmp.Or(b.ago(first), w.Last)
	if w.Reason == "Scheduled" && r.subject != nil {
		// A pod starts as it is scheduled, which ties the ages to the dates.
		b.happened(r.subject.started, last)
	}
	if r.cell("TYPE") != "Warning" || w.Text == "" {
		return
	}
	if m := containerMention().FindStringSubmatch(cmp.Or(r.cell("SUBOBJECT"), w.Text)); m != nil {
		w.Container = m[1] + m[2]
	}
	b.warnings = append(b.warnings, w)
}

// subjectOf returns what an event is about. It has no name if the text does not say.
func (b *builder) subjectOf(r *row) cluster.Ref {
	if kind, name, found := strings.Cut(r.cell("OBJECT"), "/"); found {
		return b.ref(kindOf(kind), r.ref.Namespace, name)
	}
	if r.subject != nil && r.subject.ref.Name != "" {
		return r.subject.ref
	}
	if target := r.command.target(); target.Name != "" && r.command.verb == "describe" && r.subject == nil {
		return b.ref(target.Kind, r.ref.Namespace, target.Name)
	}
	if m := podMention().FindStringSubmatch(r.cell("MESSAGE")); m != nil {
		pod := b.ref("Pod", m[1]+m[4], m[2]+m[3])
		if r.subject != nil {
			r.subject.ref = pod // for the events below
		}
		return pod
	}
	return cluster.Ref{}
}

// distinctWarnings keeps the last showing of each, and puts the oldest first.
func distinctWarnings(all []cluster.Warning) []cluster.Warning {
	type key struct {
		about        cluster.Ref
		reason, text string
	}
	var distinct []cluster.Warning
	index := map[key]int{}
	for _, w := range all {
		k := key{w.About, w.Reason, w.Text}
		i, seen := index[k]
		if !seen {
			index[k], distinct = len(distinct), append(distinct, w)
			continue
		}
		if old := distinct[i]; !old.First.IsZero() && old.First.Before(w.First) {
			w.First = old.First
		}
		w.Count = max(w.Count, distinct[i].Count)
		distinct[i] = w
	}
	slices.SortStableFunc(distinct, func(a, b cluster.Warning) int { return a.Last.Compare(b.Last) })
	return distinct
}
