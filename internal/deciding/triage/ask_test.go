package triage

import (
	"testing"
)

func TestDescribesFailingCluster(t *testing.T) {
	for text, want := range map[string]bool{
		"Upgrade to 4.15.2 is stuck at 80%":              true,
		"Upgrade from 4.14.1 to 4.15.2 failed":           true,
		"Installation fails on vSphere":                  true,
		"The dns operator is degraded":                   true,
		"Two nodes go NotReady after a reboot":           true,
		"router-default is in CrashLoopBackOff":          true,
		"ingress shows Degraded=True":                    true,
		"Add a dark theme to the cluster settings page":  false,
		"The update button is unavailable":               false,
		"The node list page is stuck loading":            false,
		"The operator is not degraded when it should be": false,
		"Install docs say that bootstrap hangs":          false,
		"The cluster is fine. My laptop is stuck":        false,
	} {
		if got := describesFailingCluster(text, ""); got != want {
			t.Errorf("%q describes a failing cluster: %v", text, got)
		}
	}
}

func TestAskLeavesOutAConsoleTypo(t *testing.T) {
	if describesFailingCluster("Typo in the console's overview", "When a cluster operator is degraded, its label is wrong.") {
		t.Error("a typo was taken for a failing cluster")
	}
}
