package fingerprint

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Prints are stored, so a change to what this test wants parts old bugs from new ones.
func TestPrintsOfArchivesAndPastesAgree(t *testing.T) {
	catalogue, err := signature.Load(nil, nil)
	check.NoError(t, err)
	scanner := scan.Scanner{Catalogue: catalogue, Limits: config.DefaultLimits()}
	crashing := func(line string) *finding.Result {
		r, err := scanner.Stream(t.Context(), "must-gather.tar.gz", strings.NewReader(string(sample.Cluster{Crash: line}.Archive())))
		check.NoError(t, err)
		return r
	}
	const drift = "cannot load the volume ledger: checksum drifted while replaying segment "
	drifted := Print{Text: "checksum drifted while replaying segment *"}
	for name, c := range map[string]struct {
		result *finding.Result
		want   Print
	}{
		"a crash":              {crashing(drift + "41"), drifted},
		"its line, pasted":     {scanner.Text("F0320 11:56:00.000000       1 main.go:58] " + drift + "7"), drifted},
		"its error, rewrapped": {scanner.Text("Error: start failed: " + drift + "7"), drifted},
		"an operator's log of a short error": {
			scanner.Text("E0320 11:56:00.000000       1 base_controller.go:268] LedgerController reconciliation failed: checksum drifted"),
			Print{Text: "checksum drifted"},
		},
		"a crash for want of another service": {
			crashing("dial tcp 172.30.0.1:443: connect: connection refused"),
			Print{Text: "openshift-cluster-csi-drivers/csi-driver-controller: crash: dial tcp *: connect: connection refused", General: true},
		},
		"an ordinary error": {
			crashing("open /etc/driver/config: permission denied"),
			Print{Text: "openshift-cluster-csi-drivers/csi-driver-controller: crash: open /etc/driver/config: permission denied"},
		},
	} {
		d := diagnosis.Of(c.result, diagnosis.Options{PlatformOnly: true})
		check.Equal(t, name, Of(d, d.Lead()), []Print{c.want})
	}
}

func TestFindSeesAPrintInAnyText(t *testing.T) {
	const drifted = "checksum drifted while replaying segment *"
	for text, want := range map[string]bool{
		"I keep seeing checksum drifted while replaying segment 12 in the logs.": true,
		"ledger: checksum drifted while\n  replaying segment 12\nAny idea?":      true,
		`{"msg":"checksum drifted while replaying segment 3"}`:                   true,
		"checksum drifted while replaying segment 12: the disk is full":          false,
		"The checksum is fine while replaying segment 12.":                       false,
	} {
		check.Equal(t, text, len(Find(text, []string{drifted})) == 1, want)
	}
}
