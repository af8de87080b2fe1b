package component_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
)

func pod(namespace, name string) cluster.Ref {
	return cluster.Ref{Kind: "Pod", Namespace: namespace, Name: name}
}

func TestOwnerIsTheMostExactMatch(t *testing.T) {
	for object, want := range map[cluster.Ref]string{
		pod("openshift-sdn", "sdn-l8d28"):                            "Networking / openshift-sdn",
		pod("openshift-machine-api", "machine-api-controllers-1"):    "Cloud Compute / Machine API Providers",
		pod("openshift-machine-api", "cluster-autoscaler-default-1"): "Cluster Autoscaler",
		pod("shop", "etcd"): "",
		{Kind: "ClusterOperator", Name: "kube-scheduler"}: "kube-scheduler",
		{Kind: "MachineConfigPool", Name: "worker"}:       "Machine Config Operator",
		{Kind: "Unit", Name: "crio"}:                      "Node / CRI-O",
		{Kind: "Node", Name: "dns"}:                       "",
	} {
		check.Equal(t, object.Name, component.Map{}.Of(object), want)
	}
}

func TestOwnersAndNamesOfATeamComeFirst(t *testing.T) {
	m := component.Map{
		Owners: []config.Owner{{Component: "Shop", Namespaces: []string{"shop-*", "openshift-logging"}}},
		Names:  map[string]string{"node/kubelet": "node", "Networking": "net", "Networking / DNS": "dns"},
	}
	check.Equal(t, "added", m.Of(pod("shop-eu", "cart")), "Shop")
	check.Equal(t, "taken over", m.Of(pod("openshift-logging", "collector")), "Shop")
	check.Equal(t, "renamed", m.OfReason("node-down"), "node")
	check.Equal(t, "renamed with its parent", m.Of(pod("openshift-ingress", "router")), "net")
	check.Equal(t, "renamed apart from its parent", m.Of(pod("openshift-dns", "dns")), "dns")
}

func TestANameIsFoundAsTheTrackerHasIt(t *testing.T) {
	offered := []string{"Etcd", "Networking / DNS", "Networking / router", "Node"}
	for typed, want := range map[string]struct {
		found string
		like  []string
	}{
		"etcd":               {found: "Etcd"},
		"networking/Router":  {found: "Networking / router"},
		"Node / Kubelet":     {found: "Node"},
		"Networking":         {like: []string{"Networking / DNS", "Networking / router"}},
		"Networkng / router": {like: []string{"Networking / router"}},
		"router":             {like: []string{"Networking / router"}},
		"etc":                {like: []string{"Etcd"}},
		"Kitchen":            {},
	} {
		check.Equal(t, typed, component.Find(typed, offered), want.found)
		if want.found == "" {
			check.Equal(t, "like "+typed, component.Like(typed, offered), want.like)
		}
	}
}
