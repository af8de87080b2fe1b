package signatures_test

import (
	"path"
	"regexp"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A case meets only the signatures that it names. This is where all of them meet real data.
func TestHealthyClustersGiveNoFindings(t *testing.T) {
	scanner := scan.Scanner{Catalogue: load(t), Limits: config.DefaultLimits()}
	// People paste the objects of healthy clusters too, to show what is not wrong.
	pasted := regexp.MustCompile(`/(clusteroperators|clusterversions|nodes|machineconfigpools|operator\.openshift\.io/\w+)/[^/]+\.yaml$|` +
		`/(co|cv|mcp)\.yaml$|/prometheusrules/|/(alerts|rules)\.json$`)
	for _, name := range []string{
		"must-gather/healthy-4.8-aws", "must-gather/healthy-4.9-metal", "must-gather/rolling-4.18-gcp", "objects/updating-normally-4.15",
	} {
		t.Run(path.Base(name), func(t *testing.T) {
			if testing.Short() && path.Dir(name) == "must-gather" {
				t.Skip("it pastes every object of a must-gather")
			}
			files := gathertest.Load(t, sharedtest.Path(t, "corpus/"+name+".tar.gz"))
			result, err := scanner.FS(t.Context(), "", files.FS())
			check.NoError(t, err)
			check.Equal(t, "findings", result.Findings, []finding.Finding{})
			check.Equal(t, "skipped", result.Skipped, []finding.Skip{})
			pastes := 0
			for _, f := range files {
				if pasted.MatchString(f.Name) {
					pastes++
					check.Equal(t, "findings in a paste of "+f.Name, found(scanner.Catalogue, string(f.Data)), nil)
				}
			}
			if pastes == 0 {
				t.Error("no file was chosen")
			}
		})
	}
}
