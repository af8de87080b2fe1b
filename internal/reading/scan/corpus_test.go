package scan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/updaterisk"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/redact"
)

func corpus(t *testing.T, name string) string { return sharedtest.Path(t, "corpus/"+name+".tar.gz") }

func scanPath(t *testing.T, s *Scanner, path string) *finding.Result {
	t.Helper()
	result, err := s.Path(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func describe(c cluster.Status) string {
	version, _, _ := strings.Cut(c.Version, "-0.")
	s := fmt.Sprint(version, " ", c.Platform, " ", c.GatheredAt.Format(time.DateTime))
	if c.Installing {
		s += " installing"
	}
	if c.UpdatingFrom != "" {
		s += " from " + c.UpdatingFrom
	}
	if c.Stalled {
		s += " stuck on " + strings.Join(c.StuckOn, ", ")
	}
	return s
}

// reports tells whether an operator's trouble is unexplained, or is evidence.
func reports(r *finding.Result, operator string) bool {
	return slices.ContainsFunc(diagnose(r).Unexplained, func(c finding.Condition) bool { return c.Operator == operator }) ||
		slices.ContainsFunc(r.Findings, func(f finding.Finding) bool {
			return slices.ContainsFunc(f.Evidence, func(e finding.Evidence) bool { return strings.HasSuffix(e.File, "/"+operator+".yaml") })
		})
}

var realArchives = []struct {
	name, cluster string
	// verify is nil for a cluster with nothing to report.
	verify func(*testing.T, *finding.Result)
}{
	{"must-gather/healthy-4.8-aws", "4.8.0 AWS 2021-08-03 10:13:47", nil},
	{"must-gather/healthy-4.9-metal", "4.9.0 None 2021-09-14 14:44:13", nil},
	{"must-gather/rolling-4.18-gcp", "4.18.0 GCP 2024-10-24 14:45:15", nil},
	{"objects/updating-normally-4.15", "4.15.0-ec.2 AWS 2023-11-21 15:04:15 from 4.14.1", nil},
	{
		"must-gather/broken-install-4.15-aws", "4.15.0 AWS 2023-12-06 09:57:35 installing",
		func(t *testing.T, r *finding.Result) {
			check.Equal(t, "authentication is reported", reports(r, "authentication"), true)
			check.Equal(t, "kube-scheduler is reported", reports(r, "kube-scheduler"), true)
			check.Equal(t, "its cause is not buried under side effects", slices.ContainsFunc(diagnose(r).Unexplained, func(c finding.Condition) bool {
				return strings.HasPrefix(c.Gist, `RevisionControllerDegraded: ConfigMap "kube-scheduler-pod-2" is invalid`)
			}), true)
		},
	},
	{
		"objects/node-down-4.14", "4.14.1 AWS 2023-11-03 17:26:54 from 4.14.0-rc.3 stuck on etcd, kube-apiserver",
		func(t *testing.T, r *finding.Result) {
			check.Equal(t, "problems", len(diagnose(r).Problems), 1)
			check.Equal(t, "its deepest effect", diagnose(r).Lead().Effects[0].ID, "node-not-ready")
			check.Equal(t, "confidence", found(t, r, "node-not-ready").Confidence, finding.Confirmed)
		},
	},
	{
		"objects/drain-blocked-4.16", "4.16.0-ec.3 GCP 2024-02-27 16:16:13 from 4.16.0-ec.2 stuck on machine-config, the worker pool",
		func(t *testing.T, r *finding.Result) {
			check.Equal(t, "the budget", found(t, r, "drain-blocked-by-pdb").Confidence, finding.Possible)
			check.Equal(t, "workers", fmt.Sprint(len(r.Snapshot.Nodes), r.Snapshot.Pools[1].Degraded), "62 7")
		},
	},
	{
		"objects/machine-config-unavailable-4.15", "4.15.0-ec.2 AWS 2023-11-24 15:48:28 from 4.14.0-rc.3",
		func(t *testing.T, r *finding.Result) {
			timeline := report.AsJSON(diagnose(r)).State.Timeline
			first := timeline[slices.IndexFunc(timeline, func(m report.Moment) bool { return m.Bad })]
			check.Equal(t, "the first to break", first.Subject, "machine-config")
			check.Equal(t, "its cause is reported", strings.Contains(fmt.Sprint(diagnose(r).Unexplained, r.Findings), "ControllerConfig"), true)
		},
	},
}

func TestRealArchives(t *testing.T) {
	for _, test := range realArchives {
		t.Run(test.name, func(t *testing.T) {
			if testing.Short() && strings.HasPrefix(test.name, "must-gather/healthy") {
				t.Skip("one whole must-gather is enough for a short run")
			}
			r := scanPath(t, newScanner(t), corpus(t, test.name))
			check.Equal(t, "cluster", describe(r.Snapshot.Status), test.cluster)
			check.Equal(t, "unread", fmt.Sprint(r.Skipped, r.OtherGathers, r.Partial), "[] []")
			if test.verify != nil {
				test.verify(t, r)
				return
			}
			check.Equal(t, "findings", r.Findings, []finding.Finding{})
			check.Equal(t, "unexplained", diagnose(r).Unexplained, []finding.Condition{})
			check.Equal(t, "crashes", r.Snapshot.Crashes, nil)
		})
	}
}

func TestRealArchivesParsedWholeInAnotherOrder(t *testing.T) {
	if testing.Short() {
		t.Skip("parsing whole archives is slow")
	}
	for seed, test := range realArchives {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			plain := newScanner(t)
			plain.adjust = gather.Plainly
			shuffled := gathertest.Load(t, corpus(t, test.name)).Shuffled(uint64(seed)).Tar(t)
			check.Equal(t, "result", scanPath(t, newScanner(t), corpus(t, test.name)), scanBytes(t, plain, shuffled))
		})
	}
}

func TestUpdateRisksFollowTheClustersEdge(t *testing.T) {
	s := newScanner(t)
	var err error
	if s.Risks, err = updaterisk.Load(t.Context(), corpus(t, "update-risks/blocked-edges"), nil); err != nil {
		t.Fatal(err)
	}
	risks := scanPath(t, s, corpus(t, "objects/updating-normally-4.15")).UpdateRisks
	if len(risks) != 1 || risks[0].Name != "PreRelease" {
		t.Errorf("for the update to 4.15.0-ec.2, got %v", risks)
	}
	// Every risk declared for 4.14.1 is for updates from older versions than this cluster's.
	check.Equal(t, "risks for 4.14.1", len(scanPath(t, s, corpus(t, "objects/node-down-4.14")).UpdateRisks), 0)
}

func TestNoDeclaredRiskIsTakenForASecret(t *testing.T) {
	risks := map[string]finding.UpdateRisk{}
	for _, f := range gathertest.Load(t, corpus(t, "update-risks/blocked-edges")) {
		var risk finding.UpdateRisk
		if yaml.Unmarshal(f.Data, &risk) == nil && risk.Name != "" {
			risks[risk.Name] = risk
		}
	}
	check.Equal(t, "names", len(risks), 124)
	for _, risk := range risks {
		r := finding.Result{UpdateRisks: []finding.UpdateRisk{risk}}
		redact.All(&r)
		check.Equal(t, "risk", r.UpdateRisks[0], risk)
	}
}
