package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

var builtIn = sync.OnceValues(func() (*signature.Catalogue, error) { return signature.Load(nil, nil) })

func newScanner(t *testing.T) *Scanner {
	t.Helper()
	catalogue, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	return &Scanner{Catalogue: catalogue, Limits: config.DefaultLimits()}
}

func scanBytes(t *testing.T, s *Scanner, data []byte) *finding.Result {
	t.Helper()
	result, err := s.Stream(t.Context(), "input", bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func diagnose(r *finding.Result) diagnosis.Diagnosis { return diagnosis.Of(r, diagnosis.Options{}) }

// causes lists the findings that no other explains, in the order of a report, with their confidence.
func causes(r *finding.Result) []string {
	var all []string
	for _, f := range diagnose(r).Findings() {
		if len(f.ExplainedBy) == 0 {
			all = append(all, f.ID+" "+string(f.Confidence))
		}
	}
	return all
}

func found(t *testing.T, r *finding.Result, id string) finding.Finding {
	t.Helper()
	i := slices.IndexFunc(r.Findings, func(f finding.Finding) bool { return f.ID == id })
	if i < 0 {
		t.Fatalf("%s was not found, only %v", id, causes(r))
	}
	return r.Findings[i]
}

const (
	wrongCertificate = "rafthttp: failed to dial 5c1f on stream Message (x509: certificate is valid for localhost, not etcd-1.example.com)"
	memberDown       = "EtcdMembersDegraded: 2 of 3 members are available, m2 is unhealthy"
)

func degradedEtcd(message string) string {
	return "apiVersion: config.openshift.io/v1\nkind: ClusterOperator\nmetadata:\n  name: etcd\n" +
		condition("Degraded=True", "EtcdMembers_UnhealthyMembers", message) + "\n"
}

// small is a must-gather of one degraded operator, gathered on a day of August 2021.
func small(day int, message string) gathertest.Archive {
	return gathertest.Parse(fmt.Sprintf("-- timestamp --\n2021-08-%02d 10:13:00 +0000 UTC\n", day) +
		"-- cluster-scoped-resources/config.openshift.io/clusteroperators/etcd.yaml --\n" + degradedEtcd(message))
}

func TestOfBrokenGathersTheNewestLeads(t *testing.T) {
	product := gathertest.Parse("-- timestamp --\n2021-08-09 10:13:00 +0000 UTC\n-- namespaces/storage/core/pods.yaml --\nkind: PodList\nitems: []")
	all := slices.Concat(small(4, "news").Under("a"), small(3, memberDown).Under("b"), product.Under("c"))
	for seed := range uint64(4) {
		r := scanBytes(t, newScanner(t), all.Shuffled(seed).Zip(t))
		check.Equal(t, "causes", causes(r), nil)
		check.Equal(t, "unexplained", diagnose(r).Unexplained[0].Message, "news")
		check.Equal(t, "others", r.OtherGathers, []string{"b", "c"})
	}
}

func TestABrokenGatherLeadsANewerHealthyOne(t *testing.T) {
	healthy := small(4, "fine").Edit(t, "*/*/*/*", strings.NewReplacer("Degraded", "Available").Replace)
	r := scanBytes(t, newScanner(t), slices.Concat(small(3, memberDown).Under("old"), healthy.Under("new")).Tar(t))
	check.Equal(t, "causes", causes(r), []string{"etcd-member-unhealthy confirmed"})
	check.Equal(t, "gathers", fmt.Sprintln(r.Gather, r.Snapshot.Status.GatheredAt.Day(), r.OtherGathers, r.HealthyAt.Day()), "old 3 [new] 4\n")
}

func TestWhatAnotherGatherCouldNotReadIsListed(t *testing.T) {
	damaged := small(3, "news").Edit(t, "*/*/*/*", strings.NewReplacer("name: etcd", "name: [").Replace)
	r := scanBytes(t, newScanner(t), slices.Concat(damaged.Under("old"), small(4, memberDown).Under("new")).Tar(t))
	check.Equal(t, "skipped", r.Skipped[0].File, "old/cluster-scoped-resources/config.openshift.io/clusteroperators/etcd.yaml")
}

func TestAGatherWithOperatorsBeatsANewerOneWithout(t *testing.T) {
	product := gathertest.Parse("-- timestamp --\n2021-08-09 10:13:00 +0000 UTC\n" +
		"-- cluster-scoped-resources/config.openshift.io/clusterversions/version.yaml --\napiVersion: config.openshift.io/v1\nkind: ClusterVersion")
	r := scanBytes(t, newScanner(t), slices.Concat(small(3, memberDown).Under("a"), product.Under("b")).Tar(t))
	check.Equal(t, "causes", causes(r), []string{"etcd-member-unhealthy confirmed"})
}

func TestWithoutATimestampMuchLaterLinesConfirmNothing(t *testing.T) {
	const log = "-- namespaces/openshift-etcd/pods/etcd-m0/etcd/etcd/logs/current.log --\n"
	for day, want := range map[string]string{"2021-08-03": "confirmed", "2021-08-20": "possible"} {
		a := small(3, "news").Without("timestamp").Edit(t, "*/*/*/*", strings.NewReplacer("Degraded", "Progressing").Replace)
		a = a.Plant(gathertest.Parse(log + strings.Repeat(day+"T10:05:00Z "+wrongCertificate+"\n", 5)))
		check.Equal(t, day, causes(scanBytes(t, newScanner(t), a.Tar(t))), []string{"etcd-peer-cert-san-mismatch " + want})
	}
}

func TestAWholeObjectIsShownByItsName(t *testing.T) {
	a := small(3, "news").Plant(gathertest.Parse(`-- cluster-scoped-resources/certificates.k8s.io/certificatesigningrequests/csr-a.yaml --
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  creationTimestamp: 2021-08-03 08:00:00+00:00
  name: csr-a
spec: {username: "system:node:w0"}`))
	f := found(t, scanBytes(t, newScanner(t), a.Tar(t)), "node-csr-pending")
	check.Equal(t, "finding", fmt.Sprintf("%s %d %s", f.Confidence, f.Evidence[0].Line, f.Evidence[0].Text), "confirmed 5 name: csr-a")
}

func TestAFolderEqualsItsArchive(t *testing.T) {
	a, dir := small(3, memberDown), t.TempDir()
	if err := os.CopyFS(dir, a.FS()); err != nil {
		t.Fatal(err)
	}
	s := newScanner(t)
	var read int64
	s.Progress = func(n int64) { read = n }
	r := scanPath(t, s, dir)
	check.Equal(t, "causes", causes(r), []string{"etcd-member-unhealthy confirmed"})
	check.Equal(t, "progress in the folder", read, int64(len(a[0].Data)+len(a[1].Data)))
	check.Equal(t, "result", scanBytes(t, s, a.TarGz(t)), r)
	check.Equal(t, "progress in the archive", read, int64(len(a.TarGz(t))))

	_, err := s.Path(t.Context(), dir+"/absent")
	if f, ok := errors.AsType[*finding.Failure](err); !ok || f.Cause != finding.Unreadable {
		t.Errorf("for an absent file, got %v", err)
	}
}

func TestACutOffArchiveKeepsItsFindings(t *testing.T) {
	data := small(3, memberDown).Tar(t)
	r := scanBytes(t, newScanner(t), data[:len(data)-1000])
	check.Equal(t, "partial", r.Partial, "the archive was cut off")
	found(t, r, "etcd-member-unhealthy")
}

func TestScanTimeGivesAPartialResult(t *testing.T) {
	s, data := newScanner(t), append(small(3, memberDown), txtar.File{Name: "filler", Data: make([]byte, 1<<20)}).Tar(t)
	synctest.Test(t, func(t *testing.T) {
		stalled, w := io.Pipe()
		defer w.Close()
		r, err := s.Stream(t.Context(), "input", io.MultiReader(bytes.NewReader(data[:1<<19]), stalled))
		if err != nil {
			t.Fatal(err)
		}
		check.Equal(t, "partial", r.Partial, "the time limit was reached before the end")
		found(t, r, "etcd-member-unhealthy")
	})
}

func TestBundlesAreAtBestPossible(t *testing.T) {
	for kind, file := range map[finding.Input]string{
		finding.LogBundle: "log-bundle-1/control-plane/10.0.0.5/containers/etcd-0a.log",
		finding.Sosreport: "sosreport-m0/sos_commands/crio/containers/logs/crictl_logs_-t_0a",
	} {
		r := scanBytes(t, newScanner(t), gathertest.Parse("-- "+file+" --\nstarting etcd-master-0\nstarted\n"+wrongCertificate).TarGz(t))
		check.Equal(t, "input", r.Input, kind)
		check.Equal(t, "causes", causes(r), []string{"etcd-peer-cert-san-mismatch possible"})
		check.Equal(t, "line", r.Findings[0].Evidence[0].Line, 3)
	}
}

func TestABundleIsKnownFromInsideItsFolder(t *testing.T) {
	dir := t.TempDir() + "/log-bundle-1"
	if err := os.CopyFS(dir, gathertest.Parse("-- serial/m0-serial.log --\n"+wrongCertificate).FS()); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	check.Equal(t, "input", scanPath(t, newScanner(t), ".").Input, finding.LogBundle)
}

func TestEmptyListsAreWritten(t *testing.T) {
	for _, r := range []*finding.Result{newScanner(t).Text("all is well"), scanBytes(t, newScanner(t), []byte("apiVersion: v1\nkind: ConfigMap\n"))} {
		if data, _ := json.Marshal(report.AsJSON(diagnose(r))); !bytes.Contains(data, []byte(`"causes":[],"findings":[],"unexplained":[],"skipped":[]`)) {
			t.Errorf("got %s", data)
		}
	}
}

func TestPlantedSecretsReachNoResult(t *testing.T) {
	const mark = "Zq7Xk2Lw9Rv4Tn8B"
	for name, secret := range map[string]string{
		"pull secret":  `{"auths":{"registry.example.com":{"auth":"dXNlcjp` + mark + `=","email":"a@example.com"}}}`,
		"PEM key":      "-----BEGIN RSA " + `PRIVATE KEY-----\nMIIEow` + strings.Repeat(mark, 3) + `\n-----END RSA PRIVATE KEY-----`,
		"bearer token": "Authorization: Bearer sha256~" + strings.Repeat(mark, 3)[:43],
		"cloud key":    "aws_secret_access_key = " + strings.Repeat(mark, 3)[:40],
		"kubeconfig":   "client-key-data: LS0tLS1CRUdJTi" + strings.Repeat(mark, 4),
		"URL password": "https://admin:" + mark + "@proxy.example.com:3128",
	} {
		// A long line is shortened for evidence, which must not part a secret from what marks it.
		for padding := 0; padding < 700; padding += 23 {
			secret := strings.Repeat("and ", padding/4) + strings.Repeat("x", padding%4) + " " + secret
			log := repeating(wrongCertificate+" "+secret)("") + "2021-08-03T10:12:00Z panic: " + secret + "\ngoroutine 1 [running]:\nmain.main()"
			a := small(3, memberDown+" "+secret).Plant(gathertest.Parse("-- namespaces/openshift-etcd/pods/etcd-m0/etcd/etcd/logs/current.log --\n" + log))
			s := newScanner(t)
			s.Explain = "etcd-peer-cert-san-mismatch"
			for _, r := range []*finding.Result{scanBytes(t, s, a.Tar(t)), s.Text("$ oc logs -n openshift-etcd etcd-m0\n" + wrongCertificate + " " + secret)} {
				found(t, r, s.Explain)
				if data, _ := json.Marshal(r); bytes.Contains(data, []byte(mark[:8])) {
					i := bytes.Index(data, []byte(mark[:8]))
					t.Fatalf("%s after %d bytes: ...%s", name, padding, data[max(i-150, 0):i+16])
				}
			}
		}
	}
}
