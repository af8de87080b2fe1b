package diagnosis_test

import (
	"archive/tar"
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

func diagnoseCorpus(t *testing.T, name string) diagnosis.Diagnosis {
	t.Helper()
	result, err := scanner(t).Path(t.Context(), sharedtest.Path(t, "corpus/"+name))
	check.NoError(t, err)
	return diagnosis.Of(result, diagnosis.Options{})
}

func TestCorpusArchives(t *testing.T) {
	const settling, healthy = "culprit:\nverdict: settling", "culprit:\nverdict: healthy"
	for name, want := range map[string]string{
		"objects/node-down-4.14": `culprit: Node ip-10-0-12-74.ec2.internal
			reason: node-network
			component: …Networking /
			verdict: traced`,
		"objects/os-update-dns-4.20": `culprit: Node ci-op-pw3ghqzh-bb5c4-pdhfc-master-1
			error: …lookup quay.io
			reason: dns
			workaround: …skopeo inspect
			effects: ClusterOperator authentication, ClusterOperator openshift-apiserver
			verdict: traced`,
		"must-gather/broken-install-4.15-aws": `error: …ConfigMap "kube-scheduler-pod-2" is invalid
			component: kube-scheduler
			verdict: traced`,
		"objects/machine-config-unavailable-4.15": "reason: invalid-object\nverdict: known\ncomponent: Machine Config Operator",
		"objects/drain-blocked-4.16":              "summary: 7 nodes cannot be drained\ncomponent: Machine Config Operator",
		"objects/updating-normally-4.15":          settling,
		"objects/updating-single-node-4.16":       settling,
		"objects/updating-webhook-blip-4.15":      settling,
		"must-gather/healthy-4.8-aws":             healthy,
		"must-gather/healthy-4.9-metal":           healthy,
		"must-gather/rolling-4.18-gcp":            healthy,
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && want == healthy {
				t.Skip("it reads a whole must-gather")
			}
			expect(t, diagnoseCorpus(t, name+".tar.gz"), want)
		})
	}
}

func TestCorpusThreads(t *testing.T) {
	for thread, want := range map[string]string{
		"1830409": "etcd-peer-cert-san-mismatch", "1817419": "static-pod-revision-deadlock",
		"1895371": "etcd-quorum-guard-blocks-drain", "1815203": "mcd-etcd-restore-script-mismatch",
		"1813895": "node-hostname-localhost",
	} {
		check.Equal(t, thread, diagnoseCorpus(t, "threads/"+thread+".txt").Lead().Subject(), want)
	}
}

func decodeLines[T any](t *testing.T, data []byte) []T {
	t.Helper()
	var all []T
	for line := range bytes.Lines(data) {
		var v T
		check.NoError(t, json.Unmarshal(line, &v))
		all = append(all, v)
	}
	return all
}

type workloadAnswer struct{ File, Reason, Object string }

func (a workloadAnswer) fits(causes []rootcause.Cause) bool {
	if a.Reason == "" || len(causes) == 0 {
		return a.Reason == "" && len(causes) == 0
	}
	return string(causes[0].Reason) == a.Reason &&
		slices.ContainsFunc(causes[0].Chain, func(l rootcause.Link) bool { return strings.HasPrefix(l.Name, a.Object) })
}

func TestEvaluateWorkloads(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 164 long recordings")
	}
	files := unpack(t, sharedtest.Path(t, "corpus/workloads/cloud-opsbench.tar.xz"))
	answers := decodeLines[workloadAnswer](t, files["answers.jsonl"])
	right := 0
	for _, a := range answers {
		result, err := scanner(t).Stream(t.Context(), a.File, bytes.NewReader(files[a.File]))
		check.NoError(t, err)
		switch causes := diagnosis.Of(result, diagnosis.Options{}).Causes(); {
		case a.fits(causes):
			right++
		case a.Reason == "":
			t.Errorf("the control %s has a cause: %s", a.File, causes[0].Summary)
		default:
			t.Logf("wrong: %s", a.File)
		}
	}
	t.Logf("workloads: %d of %d right", right, len(answers))
	check.Equal(t, "at least 97% of 164 are right", right >= 160, true)
}

// fieldAnswers has, by the report that each is modelled on, the failing part and its
// error. Those about installs, and the arguable ones, are left out.
var fieldAnswers = map[string]string{
	"okd/issues/1577":               "component: Cluster Version Operator\nerror: …Unsupported value: \"CSISnapshot\"",
	"okd/issues/2048":               "component: openshift-apiserver\nerror: PreconditionNotReady",
	"okd-scos/issues/19":            "component: Networking / openshift-sdn\nerror: …RHEL_VERSION: unbound variable",
	"okd/issues/2041":               "component: Machine Config Operator\nerror: …is not supported on 2.2",
	"okd/issues/576":                "component: Machine Config Operator\nerror: …mco-machine-os-content",
	"okd/issues/1775":               "component: …Networking\nerror: …\"ovnkube-master\" is invalid",
	"okd/issues/2148":               "component: Networking / ovn-kubernetes\nerror: …failed to find kubelet cgroup path",
	"okd/issues/1484":               "component: Cluster Version Operator\nerror: …KubeletMinorVersion",
	"dev-scripts/issues/706":        "next: …csr\nerror: …system:anonymous",
	"okd/issues/76":                 "component: Etcd\nerror: …missing InternalDNS",
	"okd4_files/issues/5":           "component: apiserver-auth\nerror: …404 Not Found",
	"okd/issues/1062":               "component: Etcd",
	"okd/issues/2033":               "component: OLM\nerror: …/bin/copy-content",
	"clusteroperator-on-openshift/": "component: OLM\nerror: …serving cert not active",
	"milvus/issues/44614":           "adds: false",
}

func TestEvaluateShortPastes(t *testing.T) {
	data, err := os.ReadFile(sharedtest.Path(t, "corpus/reports/field.jsonl"))
	check.NoError(t, err)
	reports := decodeLines[struct {
		Source  string `json:"modelled_on"`
		Text    string
		MustNot []string `json:"must_not"`
	}](t, data)
	right, judged := 0, 0
	for _, r := range reports {
		for source, want := range fieldAnswers {
			if !strings.HasSuffix(r.Source, source) {
				continue
			}
			judged++
			passed := t.Run(source, func(t *testing.T) {
				d := diagnosis.Of(scanner(t).Text(r.Text), diagnosis.Options{PlatformOnly: true})
				expect(t, d, want)
				check.Equal(t, "shows what it must not", slices.ContainsFunc(r.MustNot, d.Shows), false)
			})
			if passed {
				right++
			}
		}
	}
	t.Logf("short pastes: %d of %d right", right, judged)
	check.Equal(t, "judged", judged, len(fieldAnswers))
}

func unpack(t *testing.T, file string) map[string][]byte {
	t.Helper()
	f, err := os.Open(file)
	check.NoError(t, err)
	defer f.Close()
	plain, err := xz.NewReader(bufio.NewReader(f))
	check.NoError(t, err)
	files := map[string][]byte{}
	for entries := tar.NewReader(plain); ; {
		h, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		check.NoError(t, err)
		files[path.Base(h.Name)], err = io.ReadAll(entries)
		check.NoError(t, err)
	}
}
