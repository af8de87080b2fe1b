package download_test

import (
	"archive/zip"
	"bytes"
	"maps"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/downloadtest"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestAJobWithNoMustGatherFallsBack(t *testing.T) {
	const (
		job   = "results/logs/e2e/1875681394676207616"
		extra = "gather-extra/artifacts/"
	)
	content := []byte(strings.Repeat("content\n", 50))
	bundle := map[string][]byte{
		"install/artifacts/log-bundle-1/bootstrap/journals/bootkube.log": content,
		"install/artifacts/log-bundle-1/rendered-assets/tls.key":         content,
		extra + "clusteroperators.json":                                  []byte(`{"items": []}`),
		extra + "inspect/namespaces/a/core/pods.yaml":                    content,
	}
	with := func(base, more map[string][]byte) map[string][]byte {
		all := maps.Clone(base)
		maps.Copy(all, more)
		return all
	}
	gatherExtra := with(bundle, map[string][]byte{
		"gather-extra/finished.json":                   content,
		extra + "clusteroperators.json":                content,
		extra + "secrets.json":                         content,
		extra + "metrics/prometheus.tar.gz":            content,
		extra + "pods/openshift-dns_dns-1_dns.log":     content,
		extra + "pods/openshift-dns_dns-2_dns.log":     {},
		"install/artifacts/log-bundle-1.tar":           archive,
		"gather-must-gather/artifacts/must-gather.tar": []byte("This file has been removed."),
	})
	open := func(files map[string][]byte) []byte {
		objects := map[string][]byte{}
		for name, data := range files {
			objects[job+"/artifacts/e2e/"+name] = data
		}
		c := download.New(config.Downloads{}, config.DefaultLimits(), nil, downloadtest.ServeAll(t, downloadtest.Buckets(objects))...)
		data, err := get(t, c, "https://prow.ci.openshift.org/view/gs/"+job)
		check.NoError(t, err)
		return data
	}
	names := func(data []byte) (names []string) {
		r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		check.NoError(t, err)
		for _, f := range r.File {
			names = append(names, f.Name)
			check.Equal(t, f.Name, int(f.UncompressedSize64), len(content))
		}
		return names
	}

	check.Equal(t, "a log bundle", names(open(bundle)), []string{"log-bundle-1/bootstrap/journals/bootkube.log"})
	check.Equal(t, "gather-extra", names(open(gatherExtra)), []string{
		extra + "clusteroperators.json", extra + "pods/openshift-dns_dns-1_dns.log", "gather-extra/finished.json",
	})
	for _, name := range []string{"gather-must-gather/artifacts/must-gather.tar", "dump/artifacts/hypershift-dump.tar"} {
		better := bytes.Repeat(content, 3)
		check.Equal(t, name+" is taken", bytes.Equal(open(with(gatherExtra, map[string][]byte{name: better})), better), true)
	}
}
