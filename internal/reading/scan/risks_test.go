package scan

import (
	"fmt"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
)

func TestRisksAreTheClustersOwnVerdicts(t *testing.T) {
	const (
		version = `apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: version}
status:
  history:
  - {version: 4.14.2, state: Partial, startedTime: "2024-03-01T09:00:00Z", acceptedRisks: %q}
  - {version: 4.14.1, state: Completed}
  conditionalUpdates:
  - release: {version: %s}
    conditions: [{type: Recommended, status: %q, reason: %s, message: %q}]
    risks:
    - {name: Disks, url: "https://example.com/DISK-1", message: Disks may detach.}
    - {name: Ports, url: "https://example.com/PORT-2", message: Ports may close.}
`
		disks    = "Disks may detach. https://example.com/DISK-1"
		ports    = "Ports may close.\n\nOr not. https://example.com/PORT-2"
		unsure   = "Could not evaluate exposure to update risk Ports (no result)\n  Ports description: Ports may close.\n  Ports URL: https://example.com/PORT-2"
		accepted = "Precondition \"ClusterVersionRecommendedUpdate\" failed because of %q: Update from 4.14.1 to 4.14.2 is not recommended:\n\n%s"
	)
	conditional := func(status, reason, message string) string {
		return fmt.Sprintf(version, "", "4.14.2", status, reason, message)
	}
	// Once an update has begun, the conditional updates are those from its own version.
	begun := func(reason, message string) string {
		return fmt.Sprintf(version, fmt.Sprintf(accepted, reason, message), "4.14.9", "False", "Disks", disks)
	}
	for name, c := range map[string]struct {
		object  string
		certain map[string]bool
	}{
		"one applies":   {conditional("False", "Disks", disks), map[string]bool{"Disks": true}},
		"both apply":    {conditional("False", "MultipleReasons", disks+"\n\n"+ports), map[string]bool{"Disks": true, "Ports": true}},
		"one in doubt":  {conditional("False", "MultipleReasons", disks+"\n\n"+unsure), map[string]bool{"Disks": true, "Ports": false}},
		"not evaluated": {conditional("Unknown", "Pending", ""), map[string]bool{"Disks": false, "Ports": false}},
		"none applies":  {conditional("True", "NotExposedToRisks", "The update is recommended."), map[string]bool{}},
		"accepted":      {begun("Ports", ports), map[string]bool{"Ports": true}},
		"two accepted": {
			begun("MultipleReasons", disks+"\n\n"+ports+"\n* Precondition \"Other\" failed: see https://example.com/no"),
			map[string]bool{"DISK-1": true, "PORT-2": true},
		},
	} {
		certain := map[string]bool{}
		for _, risk := range scanBytes(t, newScanner(t), []byte(c.object)).UpdateRisks {
			certain[risk.Name] = risk.Always
		}
		check.Equal(t, name, certain, c.certain)
	}
}
