package gather_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/config"
)

var plan = gather.Plan{
	Objects: []gather.ObjectQuery{
		{Kind: "ClusterOperator", Group: "config.openshift.io"},
		{Kind: "Event", Group: "core", Namespace: "openshift-*", Phrases: []string{"Failed to pull image"}},
		{Kind: "Job"},
		{Kind: "Machine"},
	},
	Logs: []gather.LogQuery{
		{Namespace: "openshift-etcd", Container: "etcd", Literals: []string{"slow fdatasync"}},
		{Namespace: "openshift-*", Previous: true, Literals: []string{"panic: "}},
		{Unit: "kubelet", Literals: []string{"PLEG is not healthy"}},
		{Unit: "crio", Literals: []string{"level=error"}},
	},
	Files: []string{"etcd_info/alarm_list.json"},
	Excerpts: []gather.ExcerptQuery{{
		Literals: []string{"slow fdatasync", "PLEG is not healthy"},
		Accepts:  func(l *gather.Line) bool { return !strings.Contains(l.Text, "never mind") },
	}},
}

// sampleSeen is what the plan selects from the sample.
var sampleSeen = []string{
	"coverage {[1 1 1 0] [1 1 1 0] [1]}",
	"file [0] etcd_info/alarm_list.json",
	"line [0] namespaces/openshift-etcd/pods/etcd-m0/etcd/etcd/logs/current.log:2 2024-03-01T11:58:00Z Slow fdatasync",
	"line [1] namespaces/openshift-etcd/pods/etcd-m0/etcd/etcd/logs/previous.log:1 2024-03-01T11:00:00Z panic: no",
	"line [2] host_service_logs/masters/kubelet_service.log:2 Mar 01 11:59:00.000001 m0 kubelet[7]: PLEG is not healthy",
	"object [0] config.openshift.io/ClusterOperator//dns cluster-scoped-resources/config.openshift.io/clusteroperators.yaml:4",
	"object [0] config.openshift.io/ClusterOperator//etcd cluster-scoped-resources/config.openshift.io/clusteroperators.yaml:8",
	"object [1] core/Event/openshift-etcd/pull namespaces/openshift-etcd/core/events.yaml:9",
}

func sample(t *testing.T) gathertest.Archive {
	t.Helper()
	return gathertest.Parse(string(readFile(t, "testdata/sample.txtar")))
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A recorder writes down what it is given.
type recorder struct {
	seen    []string
	objects []*gather.Object
	onLine  func(*gather.Line)
}

func (r *recorder) Object(o *gather.Object, queries []int) {
	r.objects = append(r.objects, o.Clone())
	r.seen = append(r.seen, fmt.Sprintf("object %v %s %s:%d", queries, o.ID(), o.File, o.Line))
}

func (r *recorder) Line(l *gather.Line, queries []int) {
	r.seen = append(r.seen, fmt.Sprintf("line %v %s:%d %s", queries, l.Log.File, l.Number, l.Text))
	if r.onLine != nil {
		r.onLine(l)
	}
}

func (r *recorder) File(f *gather.File, queries []int) {
	r.seen = append(r.seen, fmt.Sprintf("file %v %s", queries, f.Name))
}

func (r *recorder) End(c gather.Coverage) {
	r.seen = append(r.seen, fmt.Sprint("coverage ", struct{ a, b, c []gather.Extent }{c.Objects, c.Logs, c.Files}))
	slices.Sort(r.seen)
}

// A reading is a source's contents, with a recorder for each gather.
type reading struct {
	*gather.Contents
	recorders map[*gather.Gather]*recorder
	onLine    func(*gather.Line)
}

func (r *reading) visit(g *gather.Gather) []gather.Visitor {
	if r.recorders == nil {
		r.recorders = map[*gather.Gather]*recorder{}
	}
	r.recorders[g] = &recorder{onLine: r.onLine}
	return []gather.Visitor{r.recorders[g]}
}

func (r *reading) first() *recorder { return r.recorders[r.Gathers[0]] }

func tryRead(t *testing.T, limits config.Limits, data []byte) (r *reading, err error) {
	r = &reading{}
	// A buffer cannot seek, as a download cannot.
	r.Contents, err = gather.NewReader(limits, plan).Stream(t.Context(), "input", bytes.NewBuffer(data), r.visit)
	return r, err
}

func read(t *testing.T, data []byte) *reading {
	t.Helper()
	r, err := tryRead(t, config.DefaultLimits(), data)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// wantSample checks that a reading is that of the clean sample.
func wantSample(t *testing.T, r *reading) {
	t.Helper()
	g := r.Gathers[0]
	wantEqual(t, "seen", r.first().seen, sampleSeen)
	wantEqual(t, "gather", fmt.Sprintf("%d %s %v %q %v", len(r.Gathers), g.Kind, g.Time, r.Partial, g.Skipped),
		`1 must-gather 2024-03-01 12:00:00 +0000 UTC "" []`)
}

func TestAnyOrderAndAnyFolders(t *testing.T) {
	for seed, folder := range []string{"", "mg", "must-gather.local.1/quay-io-image", "nodes/monitoring", "namespaces/a/b", "a b/é"} {
		r := read(t, sample(t).Under(folder).Shuffled(uint64(seed)).TarGz(t))
		wantSample(t, r)
		wantEqual(t, "root", r.Gathers[0].Root, folder)
	}
}

func TestPlansKeepTheirOwnIndexes(t *testing.T) {
	var a, b recorder
	second := gather.Plan{Objects: plan.Objects[1:2], Logs: plan.Logs[2:]}
	_, err := gather.NewReader(config.DefaultLimits(), plan, second).FS(t.Context(), "", sample(t).FS(),
		func(*gather.Gather) []gather.Visitor { return []gather.Visitor{&a, &b} })
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "first plan", a.seen, sampleSeen)
	wantEqual(t, "second plan", b.seen, []string{
		"coverage {[1] [1 0] []}",
		strings.Replace(sampleSeen[4], "[2]", "[0]", 1),
		strings.Replace(sampleSeen[7], "[1]", "[0]", 1),
	})
}

func TestBulkyKindsAreReadOnceTheyAreWanted(t *testing.T) {
	files := gathertest.Parse("-- namespaces/a/core/configmaps/b.yaml --\napiVersion: v1\nkind: ConfigMap")
	var r reading
	var err error
	wants := gather.Plan{Objects: []gather.ObjectQuery{{Kind: "ConfigMap"}}}
	r.Contents, err = gather.NewReader(config.DefaultLimits(), wants).FS(t.Context(), "", files.FS(), r.visit)
	check(t, err)
	wantEqual(t, "objects", len(r.first().objects), 1)
}
