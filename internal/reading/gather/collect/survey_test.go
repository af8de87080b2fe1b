package collect_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// overview is the snapshot as scan --json shows it.
func overview(s *cluster.Snapshot) report.State {
	return report.AsJSON(diagnosis.Of(&finding.Result{Input: finding.MustGather, Snapshot: s}, diagnosis.Options{})).State
}

func snapshot(t *testing.T, files ...string) *cluster.Snapshot {
	t.Helper()
	var s collect.Collector
	contents, err := gather.NewReader(config.DefaultLimits(), collect.Plan()).FS(
		t.Context(), "", gathertest.Parse(strings.Join(files, "\n")).FS(),
		func(*gather.Gather) []gather.Visitor { return []gather.Visitor{&s} })
	if err != nil {
		t.Fatal(err)
	}
	return s.Snapshot(contents.Gathers[0].Time, cluster.Recorded, 2*time.Hour)
}

func at(hour int) time.Time { return time.Date(2024, 3, 1, hour, 0, 0, 0, time.UTC) }

func gatheredAt(hour int) string { return "-- timestamp --\n" + at(hour).String() }

func object(apiVersion, kind, name, rest string) string {
	return fmt.Sprintf("-- cluster-scoped-resources/%s/%s.yaml --\napiVersion: %s\nkind: %s\nmetadata: {name: %s}\n%s", kind, name, apiVersion, kind, name, rest)
}

func condition(is string, hour int, message string) string {
	kind, status, _ := strings.Cut(is, "=")
	return fmt.Sprintf("{type: %s, status: %q, lastTransitionTime: %q, message: %q},", kind, status, at(hour).Format(time.RFC3339), message)
}

func version(history, conditions string) string {
	return object("config.openshift.io/v1", "ClusterVersion", "version", "status: {history: ["+history+"], conditions: ["+conditions+"]}")
}

func operator(name, version, conditions string) string {
	return object("config.openshift.io/v1", "ClusterOperator", name,
		"status:\n  versions: [{name: operator, version: "+version+"}]\n  conditions: ["+conditions+"]")
}

func workers(conditions string) string {
	return object("machineconfiguration.openshift.io/v1", "MachineConfigPool", "worker",
		"status: {machineCount: 3, updatedMachineCount: 1, conditions: ["+conditions+"]}")
}

const (
	installed = `{state: Completed, version: 4.14.1, startedTime: 2024-03-01T01:00:00Z, completionTime: 2024-03-01T02:00:00Z}`
	updating  = `{state: Partial, version: 4.14.2, startedTime: 2024-03-01T05:00:00Z, completionTime: null}, ` + installed
	updated   = `{state: Completed, version: 4.14.2, startedTime: 2024-03-01T05:00:00Z, completionTime: 2024-03-01T07:00:00Z}, ` + installed
)

func TestUpdate(t *testing.T) {
	moving := cluster.Status{Version: "4.14.2", UpdatingFrom: "4.14.1"}
	stuck := func(on ...string) cluster.Status {
		return cluster.Status{Version: "4.14.2", UpdatingFrom: "4.14.1", Stalled: true, StuckOn: on}
	}
	failing := func(message string) []string {
		return []string{version(updating, condition("Failing=True", 6, message))}
	}
	dns := operator("dns", "4.14.1", condition("Progressing=True", 6, ""))
	for name, test := range map[string]struct {
		files []string
		want  cluster.Status
	}{
		"installed": {[]string{version(installed, "")}, cluster.Status{Version: "4.14.1"}},
		"a failing install is no update": {
			[]string{version(`{state: Partial, version: 4.14.2}, {state: Partial, version: 4.14.1}`, condition("Failing=True", 6, ""))},
			cluster.Status{Version: "4.14.2", Installing: true},
		},
		"moving":                             {[]string{version(updating, ""), dns, gatheredAt(7)}, moving},
		"idle":                               {[]string{version(updating, ""), dns, gatheredAt(9)}, stuck("dns")},
		"absent operators are not idle ones": {[]string{version(updating, ""), gatheredAt(20)}, moving},
		"one operator":                       {failing("Cluster operator ingress is reporting a failure: no"), stuck("ingress")},
		"several operators":                  {failing("Cluster operators etcd, dns are degraded"), stuck("dns", "etcd")},
		"still updating":                     {failing("Some cluster operators are still updating: console, dns"), stuck("console", "dns")},
		"no operator":                        {failing("Could not update deployment"), stuck()},
		"just updated":                       {[]string{version(updated, ""), gatheredAt(9)}, cluster.Status{Version: "4.14.2", UpdatedFrom: "4.14.1"}},
		"updated long ago":                   {[]string{version(updated, ""), gatheredAt(90)}, cluster.Status{Version: "4.14.2"}},
		"a slow pool":                        {[]string{version(updated, ""), dns, workers(condition("Updated=False", 6, "")), gatheredAt(20)}, moving},
		"a degraded pool": {
			[]string{version(updated, ""), workers(condition("Updated=False", 6, "") + condition("Degraded=True", 8, ""))},
			stuck("the worker pool"),
		},
		"a pool that a later change broke": {
			[]string{version(updated, ""), workers(condition("Updated=False", 80, "") + condition("Degraded=True", 81, "")), gatheredAt(90)},
			cluster.Status{Version: "4.14.2"},
		},
		"operators alone":         {[]string{dns}, cluster.Status{Version: "4.14.1"}},
		"operators that disagree": {[]string{dns, operator("etcd", "4.14.2", "")}, cluster.Status{}},
		"platform from a node": {
			[]string{object("v1", "Node", "m0", "spec: {providerID: 'gce://p/z/m0'}")}, cluster.Status{Platform: "GCP"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			check.Equal(t, "status", snapshot(t, test.files...).Status, test.want, cmpopts.IgnoreFields(cluster.Status{}, "GatheredAt"))
		})
	}
}

func TestGatherTimeIgnoresPools(t *testing.T) {
	files := []string{version(installed, condition("Failing=False", 3, "")), operator("dns", "1", condition("Degraded=False", 4, "")), workers(condition("Updated=True", 99, ""))}
	check.Equal(t, "the newest time", snapshot(t, files...).Status.GatheredAt, at(4))
	check.Equal(t, "the recorded time", snapshot(t, append(files, gatheredAt(8))...).Status.GatheredAt, at(8))
}

func TestTroubleIsInTheOrderThatItBegan(t *testing.T) {
	s := snapshot(t, version(updating, ""),
		operator("dns", "1", condition("Degraded=True", 8, "late\nmore")+condition("Available=True", 2, "")),
		operator("etcd", "1", condition("Available=False", 7, "early")+condition("Degraded=Unknown", 2, "")),
		object("v1", "Node", "m0", "status: {conditions: ["+condition("Ready=Unknown", 6, "Kubelet stopped posting node status.")+"]}"),
		`-- namespaces/default/core/events.yaml --
apiVersion: v1
kind: Event
metadata: {name: e, namespace: default}
involvedObject: {kind: Node, name: m1}
reason: Rebooted
message: Node m1 has been rebooted
lastTimestamp: "2024-03-01T05:30:00Z"`)
	check.Equal(t, "unhealthy", finding.Unhealthy(s), []finding.Condition{
		{Operator: "etcd", Condition: "Available", Message: "early", Since: at(7), File: "cluster-scoped-resources/ClusterOperator/etcd.yaml", Line: 6},
		{Operator: "dns", Condition: "Degraded", Message: "late\nmore", Since: at(8), File: "cluster-scoped-resources/ClusterOperator/dns.yaml", Line: 6},
	})
	var timeline []string
	for _, m := range overview(s).Timeline {
		timeline = append(timeline, fmt.Sprint(m.At.Format("15:04 "), m.Bad, " ", m.Subject, ": ", m.Text))
	}
	check.Equal(t, "timeline", timeline, []string{
		"01:00 false cluster: Install of 4.14.1 started",
		"02:00 false cluster: Install of 4.14.1 completed",
		"05:00 false cluster: Update to 4.14.2 started",
		"05:30 false m1: Node m1 has been rebooted",
		"06:00 true m0: Not ready: Kubelet stopped posting node status.",
		"07:00 true etcd: Unavailable: early",
		"08:00 true dns: Degraded: late",
	})
}

func TestTheNewerCopyOfAnObjectWins(t *testing.T) {
	copyOf := func(file, revision, status string) string {
		return fmt.Sprintf("-- %s --\napiVersion: config.openshift.io/v1\nkind: ClusterOperator\nmetadata: {name: dns, resourceVersion: %q}\nstatus: {conditions: [%s]}",
			file, revision, condition("Degraded="+status, 1, ""))
	}
	check.Equal(t, "unhealthy", len(finding.Unhealthy(snapshot(t, copyOf("a.yaml", "99", "True"), copyOf("b.yaml", "100", "False")))), 0)
	check.Equal(t, "unhealthy", len(finding.Unhealthy(snapshot(t, copyOf("a.yaml", "100", "True"), copyOf("b.yaml", "99", "False")))), 1)
}

func TestAMaskedTimeLosesNothingElse(t *testing.T) {
	s := snapshot(t, operator("dns", "1", `{lastTransitionTime: XXXX, type: Degraded, status: True, message: broken}`))
	check.Equal(t, "operators", overview(s).Operators, []report.Operator{{Name: "dns", Version: "1", Degraded: true}})
	check.Equal(t, "message", finding.Unhealthy(s)[0].Message, "broken")
}

func TestALongMessageIsCutBetweenWords(t *testing.T) {
	s := snapshot(t, operator("dns", "1", condition("Degraded=True", 1, "starts "+strings.Repeat("x", 9000))))
	check.Equal(t, "message", finding.Unhealthy(s)[0].Message, "starts …")
}

func TestComplaints(t *testing.T) {
	failing := func(reason, message string) string {
		return version(updating, strings.Replace(condition("Failing=True", 6, message), "{", "{reason: "+reason+", ", 1))
	}
	const blame = "Cluster operator dns is degraded"
	degraded := operator("dns", "4.14.1", condition("Degraded=True", 5, "no pods"))
	for name, test := range map[string]struct{ files, want []string }{
		"nothing fails": {[]string{version(updating, condition("Failing=False", 6, "")), workers(condition("Degraded=False", 6, ""))}, nil},
		"a manifest is refused": {
			[]string{failing("UpdatePayloadResourceInvalid", "Could not update service"), degraded},
			[]string{"cluster version Failing: Could not update service"},
		},
		"the operator says it better":   {[]string{failing("ClusterOperatorDegraded", blame), degraded}, nil},
		"the operator was not attached": {[]string{failing("ClusterOperatorDegraded", blame)}, []string{"cluster version Failing: " + blame}},
		"another operator is blamed": {
			[]string{failing("ClusterOperatorNotAvailable", "Cluster operator olm is not available"), degraded},
			[]string{"cluster version Failing: Cluster operator olm is not available"},
		},
		"a pool's detail stands for it": {
			[]string{workers(condition("Degraded=True", 6, "") + condition("NodeDegraded=True", 6, "Node w1 is reporting"))},
			[]string{"worker pool Degraded: Node w1 is reporting"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, c := range finding.Complaints(snapshot(t, test.files...)) {
				got = append(got, c.Operator+" "+c.Condition+": "+c.Message)
			}
			check.Equal(t, "complaints", got, test.want)
		})
	}
}

func TestRebooting(t *testing.T) {
	node := func(name string, taken bool, ready string, hour int) string {
		return strings.Replace(object("v1", "Node", name, fmt.Sprintf("spec: {unschedulable: %v}\nstatus: {conditions: [%s]}", taken, condition(ready, hour, ""))),
			"{name: "+name, "{annotations: {machineconfiguration.openshift.io/state: Working}, name: "+name, 1)
	}
	down, moving := node("m0", true, "Ready=Unknown", 6), version(updating, condition("Progressing=True", 6, ""))
	draining, back := node("m0", true, "Ready=True", 1), node("m1", false, "Ready=True", 6)
	for name, test := range map[string]struct{ files, want []string }{
		"just down":                           {[]string{down, node("m1", false, "Ready=True", 1), moving, gatheredAt(6)}, []string{"m0"}},
		"draining, and the last is just back": {[]string{draining, back, gatheredAt(6)}, []string{"m0", "m1"}},
		"just back, with no rollout":          {[]string{back, gatheredAt(6)}, nil},
		"down for an hour":                    {[]string{down, moving, gatheredAt(7)}, nil},
		"another is down too":                 {[]string{down, node("m1", false, "Ready=Unknown", 6), moving, gatheredAt(6)}, nil},
		"the time is a guess":                 {[]string{down, moving}, nil},
		"the update has stalled":              {[]string{down, version(updating, condition("Failing=True", 6, "")), gatheredAt(6)}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			check.Equal(t, "rebooting", snapshot(t, test.files...).Status.Rebooting, test.want)
		})
	}
}
