package cases

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/dejabug/dejabug/internal/deciding/fingerprint"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

func TestSpecimenPassesItsCasesWhereverItsErrorStands(t *testing.T) {
	const (
		message = `widget "blue-7" is jammed by [gear, cog] on <nil>`
		masked  = "widget * is jammed by cog, gear on <nil>"
	)
	at := cluster.Place{File: "somewhere", Line: 3}
	fatal := cluster.Quote{Place: at}
	pod := rootcause.Link{Kind: "Pod", Namespace: "openshift-widgets", Name: "widget-5d8"}
	jam := func(link rootcause.Link, at cluster.Place) rootcause.Cause {
		return rootcause.Cause{Error: message, ErrorAt: at, Chain: []rootcause.Link{link}}
	}
	dir := t.TempDir()
	for id, c := range map[string]struct {
		text  string
		cause rootcause.Cause
		log   cluster.Log
		want  string
	}{
		"pod":     {masked, jam(pod, at), cluster.Log{}, "object: {kind: Pod"},
		"node":    {masked, jam(rootcause.Link{Kind: "Node"}, at), cluster.Log{}, "object: {kind: Node, field: metadata.annotations}"},
		"event":   {masked, jam(pod, cluster.Place{File: "core/events.yaml"}), cluster.Log{}, "event: {"},
		"unit":    {masked, jam(rootcause.Link{Kind: "Unit"}, at), cluster.Log{Unit: "kubelet", Fatal: fatal}, `journal: {unit: "kubelet"}`},
		"excerpt": {masked, jam(rootcause.Link{Kind: "Log"}, at), cluster.Log{Fatal: fatal}, `log: {namespace: "openshift-*"}`},
		"panic": {
			"panic in widget.(*Gear).Turn: runtime error: index out of range with length *",
			rootcause.Cause{Error: "panic: runtime error: index out of range [3] with length 2", ErrorAt: at, Chain: []rootcause.Link{pod}},
			cluster.Log{Fatal: fatal}, `then: "widget.(*Gear).Turn"`,
		},
		"edges": {
			"restarting jammed widget pod=*kube-system(*)",
			rootcause.Cause{Error: "restarting jammed widget pod=w.example.com_kube-system(0a1b)", Chain: []rootcause.Link{pod}},
			cluster.Log{}, `text: "restarting jammed widget pod"`,
		},
		"memory": {
			"openshift-widgets/widget: out-of-memory", rootcause.Cause{Reason: rootcause.OutOfMemory, Chain: []rootcause.Link{pod}},
			cluster.Log{}, `pod: "widget*", terminated: OOMKilled`,
		},
	} {
		_, yaml, txtar, err := FromSpecimen(id, triage.Specimen{
			Print: fingerprint.Print{Text: c.text}, Cause: c.cause, Snapshot: &cluster.Snapshot{Logs: []cluster.Log{c.log}},
			Component: "Storage", Original: &bug.Summary{Title: "Jam: \"<node>\"\n-- case: no --", URL: "https://bugs.example.com/1"},
		})
		check.NoError(t, err)
		check.Contains(t, yaml, c.want)
		check.NoError(t, os.WriteFile(filepath.Join(dir, id+".yaml"), []byte(yaml), 0o600))
		check.NoError(t, os.WriteFile(filepath.Join(dir, id+".txtar"), []byte(txtar), 0o600))
	}
	catalogue, err := signature.Load([]string{dir}, nil)
	check.NoError(t, err)
	for _, s := range catalogue.All() {
		if s.BuiltIn() {
			continue
		}
		if _, err := Test(t.Context(), catalogue, s); err != nil {
			t.Errorf("%v\n%s", err, s.Source())
		}
	}
}
