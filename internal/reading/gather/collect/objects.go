package collect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// decode takes what fits. People edit the files that they attach, and one field
// of the wrong type is no reason to lose the others.
func decode[T any](o *gather.Object) T {
	var v T
	_ = o.Decode(&v)
	return v
}

// A stamp is a time that is zero when it is absent, masked or malformed.
type stamp struct{ time.Time }

func (s *stamp) UnmarshalText(text []byte) error {
	s.Time = gather.ParseTime(string(text))
	return nil
}

// longestMessage leaves room for a condition that quotes the end of a log.
const longestMessage = 8 << 10

// A message is text that is kept until the end of a scan, and so is bounded.
type message string

func (m *message) UnmarshalText(text []byte) error {
	*m = message(shorten(string(text)))
	return nil
}

// shorten keeps whole words only, since half a secret might not be recognised as one.
func shorten(s string) string {
	if s = strings.TrimSpace(s); len(s) <= longestMessage {
		return s
	}
	return s[:strings.LastIndexAny(s[:longestMessage], " \n")+1] + "…"
}

type condition struct {
	Type, Status, Reason string
	Message              message
	Since                stamp `yaml:"lastTransitionTime"`
}

func (c condition) isTrue() bool  { return strings.EqualFold(c.Status, "True") }
func (c condition) isFalse() bool { return strings.EqualFold(c.Status, "False") }

type conditions []condition

// complaint returns the first of some types that is true, located, or nil.
func (cs conditions) complaint(o *gather.Object, by string, kinds ...string) *finding.Condition {
	for _, kind := range kinds {
		if i := slices.IndexFunc(cs, func(c condition) bool { return c.Type == kind && c.isTrue() }); i >= 0 {
			return new(cs.located(i, o, by))
		}
	}
	return nil
}

// get returns the condition of a type, or one that is neither true nor false.
func (cs conditions) get(kind string) condition {
	if i := slices.IndexFunc(cs, func(c condition) bool { return c.Type == kind }); i >= 0 {
		return cs[i]
	}
	return condition{}
}

// located returns the ith condition as somebody's report, with its place in o.
func (cs conditions) located(i int, o *gather.Object, by string) finding.Condition {
	c, at := cs[i], o.At("status", "conditions", i, "message")
	return finding.Condition{
		Operator: by, Condition: c.Type, Reason: c.Reason, Message: string(c.Message),
		Since: c.Since.Time, File: at.File, Line: at.Line,
	}
}

type named struct{ Name string }

type clusterVersion struct {
	Status struct {
		Conditions conditions
		Desired    struct{ Version string }
		History    []release // newest first
	}
	failing *finding.Condition
}

func readVersion(o *gather.Object) clusterVersion {
	v := decode[clusterVersion](o)
	v.failing = v.Status.Conditions.complaint(o, "cluster version", "Failing")
	return v
}

type release struct {
	State, Version string
	Started        stamp `yaml:"startedTime"`
	Ended          stamp `yaml:"completionTime"`
}

func (r release) completed() bool { return r.State == "Completed" }

type operator struct {
	Metadata named
	Status   struct {
		Conditions conditions
		Versions   []struct{ Name, Version string }
		Related    []named `yaml:"relatedObjects"`
	}
	unhealthy []finding.Condition
}

func readOperator(o *gather.Object) operator {
	op := decode[operator](o)
	for i, c := range op.Status.Conditions {
		if c.Type == "Degraded" && c.isTrue() || c.Type == "Available" && c.isFalse() {
			op.unhealthy = append(op.unhealthy, op.Status.Conditions.located(i, o, o.Name))
		}
	}
	return op
}

func (o *operator) version() string {
	for _, v := range o.Status.Versions {
		if v.Name == "operator" {
			return v.Version
		}
	}
	return ""
}

type infrastructure struct {
	Status struct {
		Platform       string
		PlatformStatus struct{ Type string } `yaml:"platformStatus"`
	}
}

type pool struct {
	Metadata named
	Spec     struct{ Paused bool }
	Status   struct {
		Conditions conditions
		Machines   int `yaml:"machineCount"`
		Updated    int `yaml:"updatedMachineCount"`
		Ready      int `yaml:"readyMachineCount"`
		Degraded   int `yaml:"degradedMachineCount"`
	}
	degraded *finding.Condition
}

func readPool(o *gather.Object) pool {
	p := decode[pool](o)
	// Degraded itself has no message, so the others stand for it.
	if p.degraded = p.Status.Conditions.complaint(o, o.Name+" pool", "NodeDegraded", "RenderDegraded", "Degraded"); p.degraded != nil {
		p.degraded.Condition = "Degraded"
	}
	return p
}

// A node is kept small, since a cluster can have thousands.
type node struct {
	finding.Node
	providerID string
	ready      condition
}

func readNode(o *gather.Object) node {
	const machineConfig = "machineconfiguration.openshift.io/"
	v := decode[struct {
		Metadata struct{ Labels, Annotations map[string]string }
		Spec     struct {
			Unschedulable bool
			ProviderID    string `yaml:"providerID"`
		}
		Status struct {
			Conditions conditions
			NodeInfo   struct {
				Kubelet string `yaml:"kubeletVersion"`
			} `yaml:"nodeInfo"`
		}
	}](o)
	n := node{providerID: v.Spec.ProviderID, ready: v.Status.Conditions.get("Ready")}
	n.Node = finding.Node{
		Name: o.Name, Ready: n.ready.isTrue(), Cordoned: v.Spec.Unschedulable, Kubelet: v.Status.NodeInfo.Kubelet,
		Config:  v.Metadata.Annotations[machineConfig+"state"],
		Message: shorten(v.Metadata.Annotations[machineConfig+"reason"]),
	}
	if !n.Ready {
		n.Message = cmp.Or(string(n.ready.Message), n.Message)
	}
	for label := range v.Metadata.Labels {
		if role, ok := strings.CutPrefix(label, "node-role.kubernetes.io/"); ok {
			n.Roles = append(n.Roles, role)
		}
	}
	slices.Sort(n.Roles)
	return n
}

type event struct {
	Reason  string
	Message message
	Last    stamp                       `yaml:"lastTimestamp"`
	Object  struct{ Kind, Name string } `yaml:"involvedObject"`
}
