package fingerprint

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

func masked(message string, nodes ...string) string {
	var named []cluster.Node
	for _, name := range nodes {
		named = append(named, cluster.Node{Object: cluster.Object{Ref: cluster.Ref{Name: name}}})
	}
	return newMasker(named).mask(message)
}

func TestMaskMakesOneFaultOnTwoClustersEqual(t *testing.T) {
	for _, tc := range []struct{ a, b, want string }{
		{`node "ip-10-0-1-2.ec2.internal" hot since 2023-11-03 16:28:43 +0000 UTC`, `node "alpha" hot since 2024-02-01T01:02:03Z`, "node * hot since *"},
		{"alpha is unhealthy", "master-0.ocp.example.com is unhealthy", "* is unhealthy"},
		{"cannot reach registry.acme.com:5000", "cannot reach [fd00:1::a]:443", "cannot reach *"},
		{"dial tcp 10.0.0.1:443: refused", "dial tcp [::1]:6443: refused", "dial tcp *: refused"},
		{"router-default-5d8f7c9b4-x2x7q was evicted", "router-default-bcdfghjklm-xvwzq was evicted", "* was evicted"},
		{"pod shop/cart holds a lock", "pod openshift-etcd/guard-2 holds a lock", "pod * holds a lock"},
		{"node worker-east holds a lock", "node w1 holds a lock", "node * holds a lock"},
		{`Get "https://api.a.example:6443/x?y=1": x509: bad`, `Get https://b.example/z: x509: bad`, "Get *: x509: bad"},
		{"pull quay.io/a/b@sha256:0a1b denied", "pull mirror:5000/c@sha256:ffee denied", "pull * denied"},
		{"expired Mon, 02 Jan 2006 15:04:05 GMT", "expired 2025-03-04", "expired *"},
		{"pvc data-mysql is torn in namespace shop", "pvc logs-kafka is torn in namespace big-bank", "pvc * is torn in namespace *"},
		{"took 1.5s over 3 tries", "took 20m0s over 41 tries", "took * over * tries"},
		{"No operand on node a-1", "[No operand on node b-1, No operand on node b-2]", "No operand on node *"},
		{"invalid: [a[0].x: Required, a[0].y: Required]", "invalid: [a[0].y: Required, a[1].x: Required, a[1].y: Required]", "invalid: a.x: Required, a.y: Required"},
		{`unsafe: [{ID:1 name:"a" urls:[x]} {ID:2}]`, `unsafe: [{ID:3}]`, "unsafe: *"},
		{"open /etc/pod-7/tls.key: denied", "open  /etc/pod-12/tls.key:\n denied.", "open /etc/*/tls.key: denied"},
		{"cannot run /usr/bin/setup.sh on a-1", "cannot run /usr/bin/setup.sh on a-2", "cannot run /usr/bin/setup.sh on *"},
		{"E0102 03:04:05.678901       1 a.go:12] lost it", "lost it", "lost it"},
		{"worker-a has blob deadbeef", "worker-12 has blob 0a1b2c3d", "* has blob *"},
		{"uid 0b9e1c52-7d0e-4c1f-9a55-0e1f2a3b4c5d clashes", "uid ffab1c52-aaaa-4c1f-9a55-0e1f2a3b4c5d clashes", "uid * clashes"},
	} {
		for _, message := range []string{tc.a, tc.b} {
			if got, want := masked(message, "alpha"), tc.want; got != want {
				t.Errorf("%s\n got %q\nwant %q", message, got, want)
			}
		}
	}
}

func TestMaskKeepsDifferentFaultsApart(t *testing.T) {
	long := strings.Repeat("while syncing: ", 60)
	for _, pair := range [][2]string{
		{"x509: certificate has expired", "x509: certificate signed by unknown authority"},
		{"spec.a[0].notAfter: Required value", "spec.a[0].subject: Required value"},
		{`unknown field "spec.maxPods"`, `unknown field "spec.logLevel"`},
		{"cannot list routes.route.openshift.io", "cannot list images.image.openshift.io"},
		{`reply {"code":"QuotaExceeded"}`, `reply {"code":"AccessDenied"}`},
		{`reply [{"code":"QuotaExceeded"}]`, `reply [{"code":"AccessDenied"}]`},
		{`reply "quota-exceeded is final"`, `reply "access-denied is final"`},
		{long + "disk full", long + "bad checksum"},
	} {
		if a, b := masked(pair[0]), masked(pair[1]); a == b {
			t.Errorf("%q and %q both give %q", pair[0], pair[1], a)
		}
	}
}

func TestSpecific(t *testing.T) {
	for message, want := range map[string]bool{
		"":                                    false,
		"context deadline exceeded":           false,
		"timed out waiting for the condition": false,
		"Deployment does not have minimum availability":                                                                                     false,
		"DeploymentAvailable: 0 replicas available for console deployment":                                                                  false,
		"back-off 5m0s restarting failed container=kube-apiserver pod=a-1: CrashLoopBackOff":                                                false,
		"1 of 3 requested instances are unavailable for apiserver.openshift-oauth-apiserver (container is crashlooping)":                    false,
		`Get "https://a.example/healthz": context deadline exceeded (Client.Timeout exceeded while awaiting headers)`:                       false,
		"dial tcp 10.0.0.1:443: connect: connection refused":                                                                                false,
		"dial tcp 10.0.0.1:443: i/o timeout":                                                                                                false,
		`node "a" not ready since 2024-01-01 because NodeStatusUnknown (Kubelet stopped posting node status.)`:                              false,
		`DaemonSet "/openshift-multus/multus" rollout is not making progress - last change 2024-01-01T00:00:00Z`:                            false,
		"Operation cannot be fulfilled on a-1: the object has been modified; please apply your changes to the latest version and try again": false,
		"reconciling Prometheus Operator Admission Webhook Deployment failed: context deadline exceeded":                                    false,
		"x509: certificate signed by unknown authority":                                                                                     false,
		"the lease table has a checksum mismatch":                                                                                           true,
		"storage request failed: InvalidAccessKeyId":                                                                                        true,
		"metadata.ownerReferences.uid must not be empty":                                                                                    true,
	} {
		if got := specificPart(masked(message)); (got != "") != want {
			t.Errorf("the specific part of %q is %q", message, got)
		}
	}
}

func TestSpecificIsNotWhatAnyProgramMayBeTold(t *testing.T) {
	for _, message := range []string{
		"etcdserver: request timed out, possibly due to previous leader failure",
		"the server has asked for the client to provide credentials (get pods ledger)",
		"the server was unable to return a response in the time allotted, but may still be processing the request",
		"http2: server sent GOAWAY and closed the connection; LastStreamID=5, ErrCode=NO_ERROR",
		"dial tcp: lookup a.example.com: Temporary failure in name resolution",
		"listen tcp :9443: bind: address already in use",
		"invalid character '<' looking for beginning of value",
		"Throttling: Rate exceeded status code: 400, request id: 1234",
		"failed to get cloud credentials: context deadline exceeded",
		"StorageController reconciliation failed: unexpected end of JSON input",
	} {
		check.Equal(t, message, specificPart(masked(message)), "")
	}
	const wrapped = "cannot replay the ledger's journal segment: read-only file system"
	check.Equal(t, "what wraps one may be", specificPart(masked("sync failed: "+wrapped)), wrapped)
}

func FuzzMask(f *testing.F) {
	f.Add("ADegraded: [a, [b, c]] node \"x\" at [::1]:80\nmore")
	f.Add(": : ledger: ")
	f.Fuzz(func(t *testing.T, message string) {
		s := masked(strings.ToValidUTF8(message, ""))
		if !utf8.ValidString(s) || strings.Contains(s, "\n") || !strings.HasSuffix(s, specificPart(s)) {
			t.Errorf("%q is not one line of text that ends in its specific part", s)
		}
	})
}
