package diagnosis_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/config"
)

// An installAnswer is a stage, a reason, and a part of the error. The answers are model-labelled.
type installAnswer struct{ stage, reason, err string }

func (a installAnswer) fits(d diagnosis.Diagnosis) bool {
	causes := d.Causes()
	return len(causes) > 0 && string(causes[0].Stage) == a.stage && string(causes[0].Reason) == a.reason &&
		strings.Contains(causes[0].Error, a.err) && d.Adds() &&
		strings.Contains(strings.ToLower(report.AsJSON(d).Diagnosis.Headline), strings.ToLower(d.InstallStage()))
}

const infra = "infrastructure"

// hiveAnswers are by the reason that Hive's authors gave.
var hiveAnswers = map[string]installAnswer{
	"AWSSubnetInsufficientIPSpace":            {"operators", "quota", "Not enough IP space"},
	"AWSSubnetTagLimitExceeded":               {infra, "quota", "TagLimitExceeded"},
	"AWSIAMRoleTagLimitExceeded":              {infra, "quota", "number of tags"},
	"IngressOperatorDegraded":                 {"operators", "unknown", ""},
	"S3AccessControlListNotSupported":         {infra, "error", "does not allow ACLs"},
	"NoWorkerNodesReady":                      {"workers-joining", "error", "Got 0 worker nodes"},
	"Gp3VolumeLimitExceeded":                  {infra, "quota", "VolumeLimitExceeded"},
	"DefaultEbsKmsKeyInsufficientPermissions": {infra, "credentials", "Client error on launch"},
	"AWSInsufficientCapacity":                 {infra, "quota", "InsufficientInstanceCapacity"},
	"AWSAccessDeniedSLR":                      {infra, "credentials", "iam:CreateServiceLinkedRole"},
	"DNSAlreadyExists":                        {infra, "dns", "but it already exists"},
	"PendingVerification":                     {infra, "credentials", "PendingVerification"},
	"GCPInvalidProjectID":                     {"install-config", "invalid-object", "invalid project ID"},
	"GCPQuotaSSDTotalGBExceeded":              {infra, "quota", "SSD_TOTAL_GB"},
	"AWSNATGatewayLimitExceeded":              {infra, "quota", "NatGatewayLimitExceeded"},
	"AWSVPCLimitExceeded":                     {infra, "quota", "VpcLimitExceeded"},
	"TooManyRoute53Zones":                     {infra, "quota", "TooManyHostedZones"},
	"FallbackResourceLimitExceeded":           {infra, "quota", "GenericLimitExceeded"},
	"InvalidCredentials":                      {infra, "credentials", "InvalidClientTokenId"},
	"KubeAPIWaitFailed":                       {"bootstrap-api", "unknown", "Failed waiting for Kubernetes API"},
	"ProxyTimeout":                            {"bootstrap-api", "registry-unreachable", "proxyconnect tcp"},
	"ProxyInvalidCABundle":                    {"bootstrap-api", "registry-untrusted", "unknown authority"},
	"AWSDeniedBySCP":                          {infra, "credentials", "service control policy"},
	"GCPComputeQuotaExceeded":                 {infra, "quota", "compute.googleapis.com/cpus"},
	"GCPServiceAccountQuotaExceeded":          {infra, "quota", "service-account-count"},
	"ErrorDeletingIAMRole":                    {infra, "error", "DeleteConflict"},
	"AWSSubnetDoesNotExist":                   {"install-config", "invalid-object", "does not exist"},
	"NATGatewayFailed":                        {infra, "error", "unexpected state 'failed'"},
	"AWSInsufficientPermissions":              {infra, "credentials", "credentials insufficient"},
	"AWSEC2QuotaExceeded":                     {infra, "quota", "ec2/L-1234A56B"},
	"BootstrapFailed":                         {"bootstrapping", "unknown", "Failed to wait for bootstrapping"},
	"GenericBootstrapFailed":                  {"bootstrap-api", "connection", "connection refused"},
	"AWSRoute53Timeout":                       {infra, "error", "INSYNC"},
	"InconsistentTerraformResult":             {infra, "error", "inconsistent result"},
	"MultipleRoute53ZonesFound":               {infra, "dns", "multiple Route53Zone"},
	"AWSVPCDoesNotExist":                      {infra, "error", "InvalidVpcID.NotFound"},
	"TargetGroupNotFound":                     {infra, "error", "not found"},
	"ErrorCreatingNetworkLoadBalancer":        {infra, "error", "InternalFailure"},
	"InstallerFailedToDestroyResources":       {infra, "error", "terraform destroy"},
	"AWSAccountIsBlocked":                     {infra, "credentials", "currently blocked"},
	"InstallConfigNetworkAuthFail":            {"install-config", "credentials", "Authentication failed"},
	"InstallConfigNetworkBadCACert":           {"install-config", "certificate", "Error parsing CA Cert"},
}

func diagnosePaste(t *testing.T, text string) diagnosis.Diagnosis {
	t.Helper()
	return diagnosis.Of(scanner(t).Text(text), diagnosis.Options{PlatformOnly: true})
}

func TestEvaluateInstallsOfHive(t *testing.T) {
	data, err := os.ReadFile(sharedtest.Path(t, "corpus/installs/hive.jsonl"))
	check.NoError(t, err)
	excerpts, right := decodeLines[struct{ Reason, Log string }](t, data), 0
	for _, e := range excerpts {
		switch d := diagnosePaste(t, e.Log); {
		case hiveAnswers[e.Reason].fits(d):
			right++
		case d.InstallStage() != "":
			t.Errorf("%s is wrong: %+v", e.Reason, d.Causes()[0])
		default:
			t.Logf("%s has no stage", e.Reason)
		}
	}
	t.Logf("Hive's excerpts: %d of %d right", right, len(excerpts))
	check.Equal(t, "at least 42 are right", right >= 42, true)
}

// fieldInstalls are by the end of the address of the report that each is modelled on.
var fieldInstalls = map[string]installAnswer{
	"origin/issues/24910":     {"bootstrap-api", "error", `"etcd-signer" is already in use`},
	"hcloud-okd4/issues/19":   {"bootstrapping", "crash", "container=kube-controller-manager"},
	"okd/issues/581":          {"bootstrap-api", "connection", "connection refused"},
	"installer/issues/2869":   {infra, "error", "Error launching source instance"},
	"okd/issues/342":          {"operators", "error", "route is not available"},
	"dev-scripts/issues/706":  {"workers-joining", "credentials", "system:anonymous"},
	"dev-scripts/issues/486":  {"workers-joining", "error", "localhost.localdomain"},
	"okd_bare_metal/issues/1": {"workers-joining", "connection", ":22623/config/worker"},
	"okd/issues/2175":         {"bootstrap-api", "error", "oc: command not found"},
	"installer/issues/3564":   {"operators", "error", "route is not available"},
	"installer/issues/1404":   {infra, "error", "does not exist in clouds.yaml"},
}

func TestEvaluateInstallsFromTheField(t *testing.T) {
	data, err := os.ReadFile(sharedtest.Path(t, "corpus/reports/field.jsonl"))
	check.NoError(t, err)
	right := 0
	for _, r := range decodeLines[struct {
		Source  string `json:"modelled_on"`
		Text    string
		MustNot []string `json:"must_not"`
	}](t, data) {
		d := diagnosePaste(t, r.Text)
		want, isInstall := fieldInstalls[strings.Join(strings.Split(r.Source, "/")[4:], "/")]
		switch {
		case isInstall && want.fits(d) && !slices.ContainsFunc(r.MustNot, d.Shows):
			right++
		case isInstall || d.InstallStage() != "":
			t.Errorf("%s is wrong: %+v", r.Source, d.Causes())
		}
	}
	t.Logf("installs from the field: %d of %d right", right, len(fieldInstalls))
	check.Equal(t, "right", right, len(fieldInstalls))
}

const okdLog = "corpus/installs/okd-4.17-bootstrap-failed.log.gz"

func TestInstallLogOfOKD(t *testing.T) {
	result, err := scanner(t).Path(t.Context(), sharedtest.Path(t, okdLog))
	check.NoError(t, err)
	d := diagnosis.Of(result, diagnosis.Options{PlatformOnly: true})
	check.Contains(t, report.AsJSON(d).Diagnosis.Headline, "bootstrapping failed", "no pod network", "etcd has no members")
	expect(t, d, `verdict: traced
		reason: node-network
		chain: Install bootstrapping > ClusterOperator etcd > Node okd4-control-plane-1.okd4.example.com
		at: …:1938`)
}

func BenchmarkInstallLog(b *testing.B) {
	catalogue, err := builtIn()
	check.NoError(b, err)
	s, path := &scan.Scanner{Catalogue: catalogue, Limits: config.DefaultLimits()}, sharedtest.Path(b, okdLog)
	_, err = s.Path(b.Context(), path) // compiles the patterns
	check.NoError(b, err)
	for b.Loop() {
		result, err := s.Path(b.Context(), path)
		check.NoError(b, err)
		diagnosis.Of(result, diagnosis.Options{})
	}
}

// kubeletJournal has a crash loop in its first seconds, and then one message for an hour.
func kubeletJournal(message string, lines int) []byte {
	const crash = `E0301 10:00:00.000001 1 pod_workers.go:191] Error syncing pod 0a ("sdn-abcde_openshift-sdn(0a)"), ` +
		`skipping: failed to "StartContainer" for "sdn" with CrashLoopBackOff: ` +
		`"back-off 1m20s restarting failed container=sdn pod=sdn-abcde_openshift-sdn(0a)"`
	var journal []byte
	for i := range 4 + lines {
		at, text := time.Duration(i)*10*time.Second, crash
		if i >= 4 {
			at, text = time.Minute+time.Hour*time.Duration(i)/time.Duration(lines), message
		}
		stamp := time.Date(2025, 3, 1, 10, 0, 0, 0, time.UTC).Add(at).Format("Jan 02 15:04:05")
		journal = fmt.Appendf(journal, "%s master-0 hyperkube[1]: %s\n", stamp, text)
	}
	return journal
}

func TestInstallJournalIsJudgedByItsEnd(t *testing.T) {
	const noNetwork = "E0301 10:01:00.000001 1 kubelet.go:2187] Container runtime network not ready: " +
		"No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
	const crashLoop = "platform-pod-crash-loop"
	judge := func(file string, journal []byte) diagnosis.Diagnosis {
		return diagnosis.Of(scanFiles(t, gathertest.Archive{{Name: file, Data: journal}}), diagnosis.Options{PlatformOnly: true})
	}
	check.Equal(t, "the crash loop alone matches", judge("kubelet.log", kubeletJournal("", 0)).Shows(crashLoop), true)
	for file, lines := range map[string]int{
		"kubelet.log": 651, "large.log": 6000, "sosreport-m0/sos_commands/logs/journalctl_--no-pager_--boot": 6000,
	} {
		d := judge(file, kubeletJournal(noNetwork, lines))
		expect(t, d, fmt.Sprintf("reason: node-network\nadds: true\nat: …:%d", lines+4))
		check.Equal(t, file+" shows the crash loop", d.Shows(crashLoop), false)
		check.Equal(t, file+" is taken for an install", d.InstallStage(), "")
	}
	expect(t, judge("kubelet.log", kubeletJournal("I0301 10:01:00.000001 1 kubelet.go:1] SyncLoop", 651)), "verdict: none")
}

func TestInstallIsNotReadIntoOtherProducts(t *testing.T) {
	for _, text := range []string{
		"terraform apply fails:\nError: Error creating VPC: VpcLimitExceeded: The maximum number of VPCs has been reached.",
		`The docs of openshift-install should mention that "Bootstrap failed to complete" is not final.`,
		"ERROR Error: Uncaught (in promise): TypeError: instance is undefined",
		"kubeadm init hangs.\n" + `Mar 01 10:00:00 cp1 kubelet[605]: E0301 10:00:00.1 605 kubelet.go:2266] node "cp1" not found`,
		"INFO Waiting up to 5m0s for the database\nERROR Error: error creating container storage: layer not known",
	} {
		check.Equal(t, text, diagnosePaste(t, text).InstallStage(), "")
	}
}

func TestInstallErrorsKeepNoSecret(t *testing.T) {
	const secret = "dXNlcjpodW50ZXIyaHVudGVyMg=="
	d := diagnosePaste(t, `level=fatal msg="failed to fetch Master Machines: failed to load asset \"Install Config\": `+
		`invalid \"install-config.yaml\" file: pullSecret: Invalid value: \"{\\\"auths\\\":{\\\"quay.io\\\":{\\\"auth\\\":\\\"`+
		secret+`\\\"}}\": unexpected end of JSON input, proxy.password: Invalid value: \"hunter2\""`)
	expect(t, d, "reason: invalid-object\nsummary: …pullSecret")
	check.Lacks(t, fmt.Sprint(*d.Result.Snapshot.Install, d.Causes()), secret[:20], "hunter2")
}
