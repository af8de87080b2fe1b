package scan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// The healthy 4.8 archive has these nodes, and was gathered at 10:13.
var (
	masters = []string{"ip-10-0-187-218.ec2.internal", "ip-10-0-189-142.ec2.internal", "ip-10-0-195-177.ec2.internal"}
	workers = []string{"ip-10-0-129-220.ec2.internal", "ip-10-0-151-183.ec2.internal", "ip-10-0-254-204.ec2.internal"}
	began   = time.Date(2021, 8, 3, 9, 50, 0, 0, time.UTC)
)

const (
	bugzilla  = "https://bugzilla.redhat.com/show_bug.cgi?id="
	etcdLog   = "namespaces/openshift-etcd/pods/*/etcd/etcd/logs/current.log"
	daemonLog = "namespaces/openshift-machine-config-operator/pods/*-htfqm/machine-config-daemon/*/logs/current.log"
)

func condition(is, reason, message string) string {
	kind, status, _ := strings.Cut(is, "=")
	return fmt.Sprintf("status: {conditions: [{type: %s, status: %q, reason: %q, message: %q, lastTransitionTime: %q}]}",
		kind, status, reason, message, began.Format(time.RFC3339))
}

// repeating adds a line to a log once a minute, from when the trouble began.
func repeating(line string) func(string) string {
	return func(log string) string {
		lines := []string{log}
		for minute := range time.Duration(23) {
			lines = append(lines, began.Add(minute*time.Minute).Format(time.RFC3339Nano)+" "+line+"\n")
		}
		return strings.Join(lines, "")
	}
}

func stalledUpdate(t *testing.T, a gathertest.Archive, from, to string) gathertest.Archive {
	return a.Patch(t, "ClusterVersion", "version", condition("Failing=True", "ClusterOperatorDegraded", "")).
		Patch(t, "ClusterVersion", "version", fmt.Sprintf(`status: {desired: {version: %q}, history: [
			{state: Partial, version: %[1]q, startedTime: "2021-08-03T09:46:00Z"}, {state: Completed, version: %q}]}`, to, from))
}

func plantDeadlock(t *testing.T, a gathertest.Archive, kind, operator string) gathertest.Archive {
	missing := `pods "installer-4-` + masters[2] + `" not found`
	return a.Patch(t, kind, "cluster", fmt.Sprintf(`status: {nodeStatuses: [{nodeName: %s, currentRevision: 4},
		{nodeName: %s, currentRevision: 3, targetRevision: 3, lastFailedRevision: 4, lastFailedRevisionErrors: [%q]}]}`, masters[0], masters[2], missing)).
		Patch(t, "ClusterOperator", operator, condition("Degraded=True", "NodeInstaller_InstallerPodFailed",
			"NodeInstallerDegraded: 1 nodes are failing on revision 4:\nNodeInstallerDegraded: "+missing))
}

func plantVersionMismatch(t *testing.T, a gathertest.Archive) gathertest.Archive {
	return a.Patch(t, "ClusterOperator", "machine-config", condition("Degraded=True", "RequiredPoolsFailed",
		"Unable to apply 4.6.3: timed out waiting for the condition during syncRequiredMachineConfigPools: pool master has not "+
			"progressed to latest configuration: controller version mismatch for rendered-master-0a1b expected 4f29 has 3b28, retrying"))
}

// A cause is what a thread's fault must be found as.
type cause struct {
	id, bug string
	// word is on a line that the evidence leads to.
	word string
}

var threads = []struct {
	id       string
	causes   []cause
	symptoms []string
	// says is what the leading finding must tell the administrator.
	says  []string
	plant func(*testing.T, gathertest.Archive) gathertest.Archive
}{
	{
		id: "1830409", symptoms: []string{"installer-pod-not-found"},
		causes: []cause{{"etcd-peer-cert-san-mismatch", "1830510", "x509"}, {"static-pod-revision-deadlock", "1858763", "installer-4"}},
		plant: func(t *testing.T, a gathertest.Archive) gathertest.Archive {
			return plantDeadlock(t, stalledUpdate(t, a, "4.3.18", "4.4.3"), "Etcd", "etcd").Edit(t, etcdLog, repeating(
				"E | rafthttp: failed to dial 5c1f on stream Message (x509: certificate is valid for localhost, example.com, 10.0.0.5, not etcd-1.example.com)"))
		},
	},
	{
		id: "1817419", symptoms: []string{"installer-pod-not-found"},
		causes: []cause{{"static-pod-revision-deadlock", "1874597", "installer-4"}},
		plant: func(t *testing.T, a gathertest.Archive) gathertest.Archive {
			return plantDeadlock(t, stalledUpdate(t, a, "4.4.11", "4.5.2"), "KubeAPIServer", "kube-apiserver")
		},
	},
	{
		id: "1895371", symptoms: []string{"node-not-ready"}, says: []string{masters[1], "remove"},
		causes: []cause{{"etcd-quorum-guard-blocks-drain", "", "Cannot evict"}},
		plant: func(t *testing.T, a gathertest.Archive) gathertest.Archive {
			return plantVersionMismatch(t, stalledUpdate(t, a, "4.5.17", "4.6.3")).
				Patch(t, "Node", masters[1], condition("Ready=Unknown", "NodeStatusUnknown", "Kubelet stopped posting node status.")).
				Edit(t, daemonLog, repeating(`error when evicting pod "etcd-quorum-guard-85b4c88c96-nmk5g" (will retry after 5s): `+
					"Cannot evict pod as it would violate the pod's disruption budget."))
		},
	},
	{
		id:     "1815203",
		causes: []cause{{"mcd-etcd-restore-script-mismatch", "1815203", "etcd-snapshot-restore.sh"}},
		plant: func(t *testing.T, a gathertest.Archive) gathertest.Archive {
			const reason = "unexpected on-disk state validating against rendered-master-0a1b"
			return stalledUpdate(t, a, "4.4.0-0.nightly-2020-03-18-102708", "4.5.0-0.nightly-2020-03-19-042419").
				Patch(t, "Node", masters[0], `metadata: {annotations: {machineconfiguration.openshift.io/state: Degraded, machineconfiguration.openshift.io/reason: `+reason+`}}`).
				Patch(t, "MachineConfigPool", "master", condition("NodeDegraded=True", "", "Node "+masters[0]+` is reporting: "`+reason+`"`)).
				Edit(t, daemonLog, repeating("content mismatch for file /usr/local/bin/etcd-snapshot-restore.sh: #!/usr/bin/env bash"))
		},
	},
	{
		id: "1813895", symptoms: []string{"ingress-router-unschedulable"}, says: []string{"5 of 6"},
		causes: []cause{{"node-hostname-localhost", "1817769", "kubernetes.io/hostname: localhost"}},
		plant: func(t *testing.T, a gathertest.Archive) gathertest.Archive {
			for _, node := range slices.Concat(workers, masters[1:]) {
				a = a.Patch(t, "Node", node, "metadata: {labels: {kubernetes.io/hostname: localhost}}")
			}
			return plantVersionMismatch(t, stalledUpdate(t, a, "4.3.1", "4.3.5")).
				Patch(t, "ClusterOperator", "ingress", condition("Degraded=True", "IngressControllersDegraded", "Some ingresscontrollers are degraded: default")).
				Patch(t, "Pod", "router-default-6dd4c95495-7dqkw", condition("PodScheduled=False", "Unschedulable",
					"0/6 nodes are available: 3 node(s) didn't match pod affinity/anti-affinity, 3 node(s) didn't match node selector."))
		},
	},
}

func TestPlantedFaults(t *testing.T) {
	if testing.Short() {
		t.Skip("it scans a real must-gather for each fault")
	}
	healthy := gathertest.Load(t, corpus(t, "must-gather/healthy-4.8-aws"))
	for _, thread := range threads {
		t.Run(thread.id, func(t *testing.T) {
			a := thread.plant(t, healthy)
			r := scanBytes(t, newScanner(t), a.Tar(t))
			var want []string
			for _, c := range thread.causes {
				want = append(want, c.id+" confirmed")
				f := found(t, r, c.id)
				check.Equal(t, "bug", strings.TrimPrefix(append(f.Bugs, "")[0], bugzilla), c.bug)
				if !slices.ContainsFunc(f.Evidence, func(e finding.Evidence) bool { return strings.Contains(a.Line(e.File, e.Line), c.word) }) {
					t.Errorf("no evidence leads to %q: %v", c.word, f.Evidence)
				}
			}
			check.Equal(t, "causes", causes(r), want)
			for _, id := range thread.symptoms {
				found(t, r, id)
			}
			lead := diagnose(r).Findings()[0]
			for _, words := range thread.says {
				if advice := lead.Summary + lead.Workaround.Steps; !strings.Contains(advice, words) {
					t.Errorf("the finding does not say %q: %s", words, advice)
				}
			}
			check.Equal(t, "unexplained", diagnose(r).Unexplained, []finding.Condition{})
			check.Equal(t, "in another order", scanBytes(t, newScanner(t), a.Shuffled(1).Tar(t)), r)
		})
	}
}

func TestPastedThreads(t *testing.T) {
	for _, thread := range threads {
		t.Run(thread.id, func(t *testing.T) {
			r := scanPath(t, newScanner(t), sharedtest.Path(t, "corpus/threads/"+thread.id+".txt"))
			check.Equal(t, "input", r.Input, finding.Text)
			for i, c := range thread.causes {
				check.Equal(t, "cause", causes(r)[i], c.id+" possible")
			}
			for _, f := range r.Findings {
				check.Equal(t, f.ID, f.Confidence, finding.Possible)
			}
		})
	}
}
