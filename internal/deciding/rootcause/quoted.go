package rootcause

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// fewWarnings is as many events as a person picks out. A whole list has some on any healthy cluster.
const fewWarnings = 10

// warnedOf adds the objects of a source that has nothing but a few events.
func (r *reports) warnedOf() {
	if len(r.Operators)+len(r.Workloads)+len(r.Pods) > 0 || len(r.Warnings) > fewWarnings {
		return
	}
	r.Warnings = slices.Clone(r.Warnings)
	for i := range r.Warnings {
		w := &r.Warnings[i]
		if w.Reason == "FailedCreate" && w.About.Name != "" {
			r.Workloads = append(r.Workloads, cluster.Workload{Object: cluster.Object{Ref: w.About, Place: w.Place}, Desired: 1})
		}
		state, tellsOfPod := warnedStates[w.Reason]
		if w.About.Kind = cmp.Or(w.About.Kind, "Pod"); !tellsOfPod || w.About.Kind != "Pod" {
			continue
		}
		if strings.Contains(w.Text, "pull") || strings.Contains(w.Text, "Pull") {
			state = "ErrImagePull"
		}
		r.describePod(w.About.Namespace, w.About.Name, cluster.Condition{Place: w.Place}, func(p *cluster.Pod) {
			if p.Phase = "Pending"; state != "" {
				p.Containers = []cluster.Container{{State: cluster.State{Place: w.Place, Phase: cluster.Waiting, Reason: state}}}
			}
		})
	}
}

// kubeletWarnings has, by the reason of an event, the words by which it is known without its table.
var kubeletWarnings = map[string]func() *regexp.Regexp{
	"FailedAttachVolume":     lazily(`AttachVolume\.Attach failed|Multi-Attach error`),
	"FailedMount":            lazily(`MountVolume\.\w+ failed|Unable to (?:attach or )?mount volumes`),
	"FailedCreatePodSandBox": lazily(`Failed (?:to )?create pod sandbox`),
}

var sandboxName = lazily(`k8s_([a-z0-9.-]+)_([a-z0-9-]+)_`)

// quotedEvents turns into events the kubelet's warnings that a source with no objects quotes bare.
func (r *reports) quotedEvents(log *cluster.Log) {
	if !log.Excerpt || log.Unit != "" || len(r.Operators)+len(r.Workloads)+len(r.Pods) > 0 {
		return
	}
	log.Errors = slices.DeleteFunc(slices.Clone(log.Errors), func(e cluster.Repeated) bool {
		for _, reason := range slices.Sorted(maps.Keys(kubeletWarnings)) {
			if kubeletWarnings[reason]().MatchString(e.Text) && !controllerPrefix().MatchString(e.Text) {
				whose, _ := author(*log, e.Text)
				pod := cluster.Ref{Kind: "Pod", Namespace: whose.Namespace, Name: log.Pod}
				if m := sandboxName().FindStringSubmatch(e.Text); m != nil {
					pod.Name, pod.Namespace = m[1], m[2]
				}
				r.Warnings = append(slices.Clip(r.Warnings), cluster.Warning{Repeated: e, About: pod, Reason: reason})
				return true
			}
		}
		return false
	})
}

// warnedStates has, by the reason of an event, what its pod's container waits for.
var warnedStates = map[string]string{
	"FailedScheduling": "", "FailedMount": "", "FailedAttachVolume": "", "FailedCreatePodSandBox": "", "Failed": "",
	"BackOff": "CrashLoopBackOff",
}

// quotedIn takes from an excerpt what is an operator's condition, or tells of a pod, and adds that object.
func (r *reports) quotedIn(log *cluster.Log) {
	if !log.Excerpt || r.Install != nil {
		return
	}
	// The lines of one condition stand together, and any of them may give its operator away.
	var common string
	log.Errors = unjoined(log.Errors)
	for _, e := range log.Errors {
		common = cmp.Or(common, speaker(*log, e.Text))
	}
	log.Errors = slices.DeleteFunc(log.Errors, func(e cluster.Repeated) bool {
		name := speaker(*log, e.Text)
		if name == "" && controllerPrefix().MatchString(e.Text) {
			name = common
		}
		if name != "" && !phrases().well.MatchString(e.Text) {
			r.addComplaint(name, e.Quote)
		}
		return name != "" || r.quotedPod(e.Quote) || r.awaited(e.Quote)
	})
}

// unjoined parts the lines of a condition that a table or a browser has run together.
func unjoined(errors []cluster.Repeated) []cluster.Repeated {
	var all []cluster.Repeated
	for _, e := range errors {
		text := e.Text
		if !controllerPrefix().MatchString(text) || !phrases().well.MatchString(text) {
			all = append(all, e) // complaints parts it later, and no good news hides it
			continue
		}
		for e.Text = range strings.SplitSeq(runOn().ReplaceAllString(text, "$1\n$2"), "\n") {
			all = append(all, e)
		}
	}
	return all
}

// awaited adds the operators that the ClusterVersion only says it waits for, and reports whether there are any.
func (r *reports) awaited(q cluster.Quote) bool {
	names := filter(cluster.AwaitedIn(q.Text), func(name string) bool { return profiles()[name].Namespaces != nil })
	for _, name := range names {
		r.addComplaint(name, cluster.Quote{Place: q.Place})
	}
	return len(names) > 0
}

// addComplaint adds a line to an operator's condition, unless the source shows that condition to be well.
func (r *reports) addComplaint(name string, q cluster.Quote) {
	i := slices.IndexFunc(r.Operators, func(o cluster.Operator) bool { return o.Name == name })
	if i < 0 {
		i = len(r.Operators)
		r.Operators = append(r.Operators, cluster.Operator{Object: cluster.Object{Ref: operatorRef(name), Place: q.Place}})
	}
	o := &r.Operators[i]
	c := cluster.Condition{Place: q.Place, Type: "Degraded", Status: "True", Message: q.Text}
	switch prefix := submatch(controllerPrefix(), q.Text); {
	case strings.HasSuffix(prefix, "Available"):
		c.Type, c.Status = "Available", "False"
	case !strings.HasSuffix(prefix, "Degraded"):
		c.Reason = onlyReported
	}
	o.Conditions = slices.Clone(o.Conditions)
	switch at := slices.IndexFunc(o.Conditions, func(own cluster.Condition) bool { return own.Type == c.Type }); {
	case at < 0:
		o.Conditions = append(o.Conditions, c)
	case o.Conditions[at].Message == "" && o.Conditions[at].Status == c.Status:
		o.Conditions[at].Place, o.Conditions[at].Message = c.Place, c.Message
	case o.Conditions[at].Status == c.Status:
		o.Conditions[at].Message += "\n" + c.Message
	}
}

// quotedPod adds the pod that the scheduler or the kubelet tells of, and reports whether there is one.
func (r *reports) quotedPod(q cluster.Quote) bool {
	text, at := escapedQuote().ReplaceAllString(q.Text, `"`), cluster.Condition{Place: q.Place}
	if refusal := schedulerSays().FindString(text); refusal != "" && len(r.Pods) == 0 {
		r.describePod("", "", at, func(p *cluster.Pod) {
			p.Conditions = cluster.Conditions{{Place: q.Place, Type: "PodScheduled", Status: "False", Message: refusal}}
		})
		return true
	}
	start, pod := reportedStart().FindStringSubmatch(text), reportedPod().FindStringSubmatch(text)
	if start == nil || pod == nil {
		return false
	}
	r.describePod(pod[2]+pod[3], pod[1]+pod[4], at, func(p *cluster.Pod) {
		setState(p, start[1], cluster.State{Place: q.Place, Phase: cluster.Waiting, Reason: start[2], Message: start[3]})
	})
	return true
}

var schedulerSays = lazily(`0/\d+ nodes are available: .*`)
