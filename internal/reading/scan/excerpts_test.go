package scan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	bundleJournal = "log-bundle-1/control-plane/10.0.0.1/journals/kubelet.log"
	sosJournal    = "sosreport-m0/sos_commands/openshift/journalctl_--no-pager_--unit_kubelet"
)

func ids(r *finding.Result) []string {
	var all []string
	for _, f := range r.Findings {
		all = append(all, f.ID)
	}
	return slices.Sorted(slices.Values(all))
}

func scanFile(t *testing.T, name, text string) *finding.Result {
	t.Helper()
	return scanBytes(t, newScanner(t), gathertest.Archive{{Name: name, Data: []byte(text)}}.Tar(t))
}

func journal(at, message string) string { return at + " master-0 kubenswrapper[9]: " + message + "\n" }

// overAMebibyte makes a text too large to be judged whole. It ends in short lines, since
// those beside an excerpt are read closely.
var overAMebibyte = strings.Repeat(strings.Repeat(".", 1023)+"\n", 1024) + strings.Repeat(".\n", 100) + "\n"

func TestKubeletLinesAreFoundInEveryForm(t *testing.T) {
	for id, message := range map[string]string{
		"seccomp-errno-524":       `"Error syncing pod, skipping" err="failed to \"StartContainer\" for \"x\" with CreateContainerError: \"runc create failed: unable to init seccomp: error loading seccomp filter into kernel: error loading seccomp filter: errno 524\"" pod="openshift-dns/dns-default-abc"`,
		"image-pull-unauthorized": `"Failed to pull image" err="rpc error: code = Unknown desc = unable to retrieve auth token: invalid username/password: unauthorized" image="quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:0a"`,
		"image-pull-untrusted-ca": `"Failed to pull image" err="pinging container registry mirror:5000: Get \"https://mirror:5000/v2/\": x509: certificate signed by unknown authority" image="mirror:5000/ocp4/openshift4@sha256:0a"`,
		"platform-pod-crash-loop": `"Error syncing pod, skipping" err="failed to \"StartContainer\" for \"etcd\" with CrashLoopBackOff: \"back-off 5m0s restarting failed container=etcd pod=etcd-master-0_openshift-etcd(abc)\""`,
		"node-disk-pressure":      `"Recording event message for node" node="master-0" event="NodeHasDiskPressure"`,
	} {
		// These hold the same literals, and must not crowd the line out from either side.
		noise := strings.Repeat(journal("Jan 01 11:00:00", `Get "https://api:6443": x509: certificate signed by unknown authority`), 100)
		log := noise + journal("Jan 01 11:00:00", message) + noise
		for name, before := range map[string]string{"small.log": "", bundleJournal: "", sosJournal: "", "large.log": overAMebibyte} {
			r := scanFile(t, name, before+log)
			check.Equal(t, id+" in "+name, ids(r), []string{id})
			check.Equal(t, "line", found(t, r, id).Evidence[0].Line, strings.Count(before, "\n")+101)
		}
	}
}

func TestExcerptsShowWhatEveryPastedCaseShows(t *testing.T) {
	if testing.Short() {
		t.Skip("it scans every pasted case of the catalogue")
	}
	for id, files := range builtInCases(t) {
		s := newScanner(t)
		s.Catalogue = s.Catalogue.Only(id)
		// A large file is slow to read, so only each signature's first paste is put in one.
		padding := map[string]string{"large.log": overAMebibyte, strings.TrimPrefix(bundleJournal, "log-bundle-1/"): ""}
		for _, f := range files {
			if f.Name != "paste.txt" {
				continue
			}
			text := string(f.Data)
			for name, before := range padding {
				whole := s.Catalogue.JudgeText(name, text)
				// A version or another platform is not told from a log.
				if whole.Cluster.Version == "" && !strings.Contains(whole.Explain(id), "nothing of OpenShift") {
					r := scanBytes(t, s, gathertest.Archive{{Name: name, Data: []byte(before + text)}}.Tar(t))
					check.Equal(t, "in "+name+":\n"+text, ids(r), ids(&finding.Result{Findings: whole.Findings}))
				}
			}
			delete(padding, "large.log")
		}
	}
}

func TestABundlesOldLinesAreNotPresentTrouble(t *testing.T) {
	const stalled = "PLEG is not healthy: pleg was last seen active 3m5s ago"
	for _, test := range []struct {
		at, end string
		want    int
	}{
		{"Oct 02 02:30:00", "Oct 02 02:41:00", 1},
		{"Sep 02 02:30:00", "Oct 02 02:41:00", 0},
		{"Dec 31 23:55:00", "Jan 01 00:05:00", 1},
		{"Dec 01 23:55:00", "Jan 01 00:05:00", 0},
		{"2024-10-02T02:30:00Z", "2024-10-02T02:41:00Z", 1},
		{"2023-10-02T02:30:00Z", "2024-10-02T02:41:00Z", 0},
	} {
		log := journal(test.at, stalled) + journal(test.end, "all is quiet") + "-- Reboot --\n"
		check.Equal(t, fmt.Sprint("a sosreport of ", test), len(scanFile(t, sosJournal, log).Findings), test.want)
		check.Equal(t, fmt.Sprint("a loose log of ", test), len(scanFile(t, "large.log", overAMebibyte+log).Findings), 1)
	}
}

func TestALaterLineEndsTheTroubleInABundle(t *testing.T) {
	quiet := strings.Repeat("I0101 11:00:01.000000 1 sync.go:1] all is quiet\n", 500)
	for trouble, end := range map[string]string{
		`I0101 11:00:00.000000 1 event.go:1] Degraded changed from False to True ("` + memberDown + `")`:                                                                         `I0101 11:05:00.000000 1 event.go:1] Degraded changed from True to False ("All is well")`,
		`E0101 11:00:00.000000 1 drain.go:1] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`: `I0101 11:05:00.000000 1 drain.go:1] Evicted pod shop/db-0`,
	} {
		check.Equal(t, "findings in "+trouble, len(scanFile(t, bundleJournal, trouble+"\n"+quiet).Findings), 1)
		check.Equal(t, "after "+end, ids(scanFile(t, bundleJournal, trouble+"\n"+end+"\n"+quiet)), nil)
		if !strings.Contains(end, "Evicted") { // which counts only shortly after
			check.Equal(t, "long after "+end, ids(scanFile(t, bundleJournal, trouble+"\n"+quiet+end)), nil)
		}
	}
}

func TestAContainerThatFellSilentLongAgoIsNotPresentTrouble(t *testing.T) {
	for _, test := range []struct {
		folder, failed, end string
		want                int
	}{
		{"containers", "E0101 11:00:00.1", "I0101 11:05:00.1", 1},
		{"containers", "E0101 11:00:00.1", "I0101 11:30:00.1", 0},
		{"containers", "E0101 11:00:00.1", "2024-01-01T11:30:00Z", 0},
		{"containers", "E1231 23:00:00.1", "I0101 00:30:00.1", 0},
		{"containers", "E0101 00:30:00.1", "I1231 23:00:00.1", 1},
		{"containers", "no time", "I0101 11:30:00.1", 1},
		{"journals", "E0101 11:00:00.1", "I0101 11:30:00.1", 1},
	} {
		a := gathertest.Parse(fmt.Sprintf("-- a.log --\n%s %s\n-- b.log --\n%s all is quiet\n", test.failed, memberDown, test.end))
		r := scanBytes(t, newScanner(t), a.Under("control-plane/10.0.0.1/"+test.folder).Tar(t))
		check.Equal(t, fmt.Sprint(test), len(r.Findings), test.want)
	}
}

// Every install logs errors that pass, and a bundle holds them all.
func TestAHealthyClustersLogsAsABundle(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads every log of a must-gather")
	}
	var bundle gathertest.Archive
	for _, f := range gathertest.Load(t, corpus(t, "must-gather/healthy-4.8-aws")) {
		if strings.HasSuffix(f.Name, ".log") {
			folder := "containers/"
			if strings.HasSuffix(f.Name, "_service.log") {
				folder = "journals/"
			}
			bundle = append(bundle, txtar.File{Name: folder + strings.ReplaceAll(f.Name, "/", "_"), Data: f.Data})
		}
	}
	r := scanBytes(t, newScanner(t), bundle.Under("control-plane/10.0.0.1").Tar(t))
	check.Equal(t, "input", r.Input, finding.LogBundle)
	check.Equal(t, "findings", ids(r), nil)
	check.Equal(t, "skipped", r.Skipped, []finding.Skip{})
}

func TestABundlesObjectsAreReadWhateverItsFolder(t *testing.T) {
	objects := gathertest.Parse(`-- resources/clusteroperators.json --
{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": "etcd"},
"status": {"conditions": [{"type": "Degraded", "status": "True", "message": "` + memberDown + `"}]}}]}
-- resources/nodes.json --
-- resources/added.yaml --
apiVersion: v1
kind: ConfigMap
-- resources/nodes.list --
master-0
`)
	bundle := append(gathertest.Parse("-- bootstrap/containers/etcd-0a.log --\n"+wrongCertificate), objects...)
	want := scanBytes(t, newScanner(t), bundle.Under("log-bundle-1").Tar(t))
	check.Equal(t, "findings", ids(want), []string{"etcd-member-unhealthy", "etcd-peer-cert-san-mismatch"})
	for _, root := range []string{"", "log-bundle", "renamed", "log-bundle-1"} {
		for seed := range uint64(4) {
			check.Equal(t, "under "+root, scanBytes(t, newScanner(t), bundle.Under(root).Shuffled(seed).Tar(t)), want)
		}
	}
	check.Equal(t, "with no logs", causes(scanBytes(t, newScanner(t), objects.Tar(t))), []string{"etcd-member-unhealthy confirmed"})
}

func TestASupportingChecksWindowKeepsNoLineAlive(t *testing.T) {
	const unmatched = "E0101 11:00:00.1 1 csr_check.go:291] csr-1: failed to find machine for node w0, cannot approve\n"
	check.Equal(t, "at once", ids(scanFile(t, bundleJournal, unmatched)), []string{"node-csr-pending"})
	check.Equal(t, "half an hour later", ids(scanFile(t, bundleJournal, unmatched+"I0101 11:30:00.1 all is quiet\n")), nil)
}
