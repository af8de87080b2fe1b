package paste

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

func TestOtherPlatform(t *testing.T) {
	for text, want := range map[string]string{
		"the disk is full":                                                         "",
		"On EKS 1.28, the disk is full":                                            "EKS",
		"$ kubectl describe node a":                                                "",
		"$ kubectl describe pod a -n shop":                                         "kubectl",
		"$ kubectl --namespace=shop get pods":                                      "kubectl",
		"$ kubectl get pods -n openshift-etcd":                                     "",
		"$ kubectl get co -n shop":                                                 "",
		"kubectl -n shop says so, on 4.14.3.":                                      "",
		"It works on GKE, and fails on OKD4":                                       "",
		"It works on GKE, but not on OpenShift":                                    "",
		"This is k3s, not OpenShift":                                               "k3s",
		"containerd on kernel 4.19.12-1.el7":                                       "containerd",
		"Kubernetes version: 1.19":                                                 "Kubernetes version",
		"Server Version: 4.9.0-0.nightly-2021\nKubernetes Version: v1.22.0":        "",
		"cannot pull docker.io/bitnami/kubectl":                                    "",
		"We run k8s 1.21.":                                                         "k8s 1.21",
		"Error response from daemon: no":                                           "Error response from daemon",
		"etcd for Patroni":                                                         "Patroni",
		"They say it is not OpenShift.\n$ oc version\nKubernetes Version: v1.27.6": "",
		"kubectl -n shop shows no openshift-dns pod":                               "",
		"kubernetes cluster version: 1.21":                                         "kubernetes cluster version",
		"{kubelet kind-worker} Failed":                                             "kind-worker",
		"it leaks and breaks":                                                      "",
	} {
		if got := New(text).OtherPlatform(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestVicinity(t *testing.T) {
	for flag, want := range map[string]bool{"": true, "-n openshift-dns": true, "-n shop": false, "--namespace=shop": false} {
		p := New("$ oc get nodes\nclue\n$ oc logs a " + flag + "\nthe disk is full\n$ oc get pods\nclue")
		start, end := p.Vicinity(first(t, p, trouble), 30)
		if got := strings.Contains(p.clean[start:end], "clue"); got != want {
			t.Errorf("with %q, other commands are near: %v, want %v", flag, got, want)
		}
	}
}

func TestUserNamespace(t *testing.T) {
	for before, want := range map[string]string{
		"$ oc logs a -n shop\n":                    "shop",
		"shop   web-1   0/1   Error   3m   ":       "shop",
		"$ oc logs a -n openshift-etcd\n":          "",
		"$ oc logs a -n kube-system\n":             "",
		"$ oc logs a | grep -n full\n":             "",
		"$ oc debug -n default node/a\n":           "",
		"$ oc get pods -n shop\n$ crictl logs a\n": "",
		"$ oc get pods -n shop\nweb\n\nEtcd:\n":    "",
	} {
		if p := New(before + "the disk is full"); p.UserNamespace(first(t, p, trouble)) != want {
			t.Errorf("after %q: want %q", before, want)
		}
	}
}

func TestOnlyNames(t *testing.T) {
	reason := phrase.MustCompile("DiskFull")
	for text, want := range map[string]bool{
		"Show a banner when DiskFull is set":    true,
		"It offers the `DiskFull` reason":       true,
		"rename\nDiskFull":                      true,
		"When I looked, it had reason DiskFull": false,
		"reason: DiskFull":                      false,
		"Degraded is True with DiskFull":        false,
		`failed because of "DiskFull"`:          false,
		"it prints DiskFull: no space left":     false,
		"worker   DiskFull   3m":                false,
		"Warning DiskFull kubelet":              false,
		"DiskFull":                              false,
	} {
		if p := New(text); p.OnlyNames(first(t, p, reason)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func first(t *testing.T, p *Paste, ph *phrase.Phrase) phrase.Match {
	t.Helper()
	for m := range p.Find(ph) {
		return m
	}
	t.Fatalf("no match in %q", p.clean)
	return phrase.Match{}
}
