package updaterisk_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/reading/updaterisk"
	"github.com/dejabug/dejabug/internal/testkit/downloadtest"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	always = "matchingRules: [{type: Always}]"
	promQL = "matchingRules: [{type: PromQL, promql: {promql: up}}, {type: Always}]"
)

var repository = fstest.MapFS{
	"repo/channels/stable.yaml":        {Data: []byte("name: stable")},
	"repo/blocked-edges/a.yaml":        {Data: []byte("to: 1.2.0\nfrom: 1[.]1[.].*\nname: Query\n" + promQL)},
	"repo/blocked-edges/b.yaml":        {Data: []byte("\uFEFFto: 1.2.0\r\nfrom: ^1[.]1[.]1[+].*$\r\nname: Sure\r\n" + always)},
	"repo/blocked-edges/c.yaml":        {Data: []byte("to: 1.2.0\nfrom: 1[.]1[.]1\nname: Sure\n" + promQL)},
	"repo/blocked-edges/d.yaml":        {Data: []byte("to: 1.3.0\nfrom: .*")},
	"repo/blocked-edges/e.yaml":        {Data: []byte("to: 1.4.0+s390x\nfrom: .*\nname: Mainframe\n" + always)},
	"repo/blocked-edges/._a.yaml":      {Data: []byte("\x00\x05")},
	"repo/blocked-edges/mistaken.yaml": {Data: []byte("to: 1.2.0\nfrom: (")},
}

func pack(t *testing.T) []byte {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	w := tar.NewWriter(z)
	if err := errors.Join(w.AddFS(repository), w.Close(), z.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func write(t *testing.T, content []byte) string {
	name := filepath.Join(t.TempDir(), "risks.tar.gz")
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// names marks the risks that only may apply with a question mark.
func names(risks []finding.UpdateRisk) string {
	var all []string
	for _, r := range risks {
		if !r.Always {
			r.Name += "?"
		}
		all = append(all, r.Name)
	}
	return strings.Join(all, " ")
}

func TestEverySourceGivesTheSameRisks(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, repository); err != nil {
		t.Fatal(err)
	}
	c := download.New(config.Downloads{}, config.DefaultLimits(), nil, downloadtest.Serve(t, pack(t))...)
	for _, source := range []string{dir + "/repo", dir + "/repo/blocked-edges", write(t, pack(t)), downloadtest.Shapes[0].URLs[0]} {
		set, err := updaterisk.Load(t.Context(), source, c)
		if err != nil {
			t.Fatal(err)
		}
		if len(set.Skipped) != 1 || !strings.HasSuffix(set.Skipped[0].File, "mistaken.yaml") {
			t.Errorf("%s: skipped %v", source, set.Skipped)
		}
		for _, c := range []struct {
			cluster cluster.Status
			want    string
		}{
			{cluster.Status{Version: "1.2.0", UpdatingFrom: "1.1.1"}, "Sure Query?"},
			{cluster.Status{Version: "1.2.0", UpdatedFrom: "1.1.1"}, "Sure Query?"},
			{cluster.Status{Version: "1.2.0", UpdatingFrom: "1.1.10"}, "Query? Sure?"},
			{cluster.Status{Version: "1.2.0", UpdatingFrom: "1.0.0"}, ""},
			{cluster.Status{Version: "1.3.0"}, ""},
			{cluster.Status{Version: "1.3.0", UpdatingFrom: "1.2.0"}, "Blocked update"},
			{cluster.Status{Version: "1.4.0", UpdatingFrom: "1.3.0"}, "Mainframe?"},
		} {
			if got := names(set.For(c.cluster)); got != c.want {
				t.Errorf("%s: %+v: got %q, want %q", source, c.cluster, got, c.want)
			}
		}
	}
}

func TestBadSources(t *testing.T) {
	c := download.New(config.Downloads{}, config.DefaultLimits(), nil, downloadtest.Serve(t, nil)...)
	for source, want := range map[string]string{
		t.TempDir():                             "no blocked-edges folder",
		filepath.Join(t.TempDir(), "absent"):    "no such file",
		write(t, nil):                           "not a tar.gz",
		write(t, []byte("to: 1.2.0\nfrom: .*")): "not a tar.gz",
		write(t, pack(t)[:200]):                 "cut off",
		"https://files.example.com/a.tgz?b=c":   "a.tgz: files.example.com answered 404",
	} {
		if _, err := updaterisk.Load(t.Context(), source, c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

const realData = "corpus/update-risks/blocked-edges.tar.gz"

func TestRealData(t *testing.T) {
	set, err := updaterisk.Load(t.Context(), sharedtest.Path(t, realData), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(set.Skipped) > 0 {
		t.Errorf("skipped %v", set.Skipped)
	}
	const anyFrom414 = "EarlyAPICertRotation? OLMOperatorsInFailedState? OVNIPsecConnectivity? OVNIPsecPausedMCPConnectivity? ServiceAccountsOAuth?"
	for _, c := range []struct{ from, to, want string }{
		{"4.13.19", "4.14.1", "IngressDegradedOnRouterReloads ARODNSWrongBootSequence? AWSCustomDomainNodesNotReady? AWSECRLegacyCredProvider? " +
			"AzureDefaultVMType? AzureRegistryImagePreservation? ConsoleImplicitlyEnabled? OVNInterConnectTransitionIPsec?"},
		{"4.14.0-rc.1", "4.14.1", "ConsoleImplicitlyEnabled?"},
		{"4.14.0-rc.3", "4.14.1", ""},
		{"4.14.1", "4.15.2", "AzureRegistryImageMigrationUserProvisioned? CephCapDropPanic? " + anyFrom414},
		{"4.14.15", "4.15.2", "AWSCustomDomainNodesNotReady? " + anyFrom414},
	} {
		risks := set.For(cluster.Status{Version: c.to, UpdatingFrom: c.from})
		if got := names(risks); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.from, c.to, got, c.want)
		}
		for _, r := range risks {
			if r.URL == "" || r.Message == "" {
				t.Errorf("%s lacks its link or its message", r.Name)
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	source := sharedtest.Path(b, realData)
	for b.Loop() {
		if _, err := updaterisk.Load(b.Context(), source, nil); err != nil {
			b.Fatal(err)
		}
	}
}
