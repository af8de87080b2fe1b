package scan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/downloadtest"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// The fault in all of these layouts: a pod that crashes, for a reason that only its log gives.
const (
	crashNamespace = "openshift-widgets"
	crashPod       = "widget-6b7d9c5f44-x2kqp"
	crashError     = "could not open the widget store: permission denied"
	crashLine      = "F0301 09:58:00.000000       1 main.go:12] " + crashError + "\n"

	// The objects lack their opening, in which Insights leaves out the kind.
	podBody = `"metadata": {"name": "` + crashPod + `", "namespace": "` + crashNamespace + `"},
"spec": {"nodeName": "w0", "containers": [{"name": "widget-server"}]},
"status": {"phase": "Running",
 "conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": "2024-03-01T09:00:00Z"}],
 "containerStatuses": [{"name": "widget-server", "restartCount": 12, "state": {"waiting": {"reason": "CrashLoopBackOff"}},
  "lastState": {"terminated": {"exitCode": 255, "finishedAt": "2024-03-01T09:58:00Z"}}}]}}`
	operatorBody = `"metadata": {"name": "widgets"},
"status": {"relatedObjects": [{"resource": "namespaces", "name": "` + crashNamespace + `"}], "conditions": [
 {"type": "Available", "status": "True", "lastTransitionTime": "2024-03-01T09:59:00Z"},
 {"type": "Degraded", "status": "%s", "lastTransitionTime": "2024-03-01T09:00:00Z", "message": "a pod is not ready"}]}}`

	podObject    = `{"apiVersion": "v1", "kind": "Pod", ` + podBody
	operatorFile = "cluster-scoped-resources/config.openshift.io/clusteroperators/widgets.yaml"
	podFolder    = "namespaces/" + crashNamespace + "/pods/" + crashPod + "/"
	podFile      = podFolder + crashPod + ".yaml"
	logFolder    = podFolder + "widget-server/widget-server/logs/"
)

func operatorObject(degraded string) string {
	return `{"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", ` + fmt.Sprintf(operatorBody, degraded)
}

func listOf(item string) string {
	return `{"apiVersion": "v1", "items": [` + item + `], "kind": "List"}`
}

// filesOf takes names and contents by turns.
func filesOf(pairs ...string) gathertest.Archive {
	var text strings.Builder
	for pair := range slices.Chunk(pairs, 2) {
		fmt.Fprintf(&text, "-- %s --\n%s\n", pair[0], strings.TrimSuffix(pair[1], "\n"))
	}
	return gathertest.Parse(text.String())
}

func TestLayoutsAreOneClusterAndLeadToTheLog(t *testing.T) {
	const (
		platform = "run/quay-io-openshift-release-dev-ocp-v4-0-art-dev-sha256-aa/"
		odf      = "run/registry-redhat-io-odf4-odf-must-gather-rhel9-sha256-bb/"
		nodeCopy = "2024-03-01T09:58:00.000000000+00:00 stderr F " + crashLine
	)
	degraded := operatorObject("True")
	inPlugIn := func(root, plugIn string) gathertest.Archive {
		return filesOf(root+operatorFile, degraded, plugIn+podFile, podObject, plugIn+logFolder+"previous.log", crashLine)
	}
	for name, c := range map[string]struct {
		input finding.Input
		files gathertest.Archive
	}{
		"istio":               {finding.MustGather, inPlugIn("mg/", "mg/istio/")},
		"any plug-in":         {finding.MustGather, inPlugIn(platform, platform+"acme/v2/")},
		"ODF beside":          {finding.MustGather, inPlugIn(platform, odf+"ceph/")},
		"ODF, all namespaces": {finding.MustGather, inPlugIn("", "namespaces/all/")},
		"rotated log": {finding.MustGather, filesOf(operatorFile, degraded, podFile, podObject,
			logFolder+"rotated/11.log.20240301-095800", nodeCopy)},
		"termination log": {finding.MustGather, filesOf(operatorFile, degraded, podFile, podObject,
			"machine_config_termination_logs/w0/"+crashNamespace+"_"+crashPod+"_5dc2/widget-server/0.log", nodeCopy)},
		"early Insights": {finding.Insights, filesOf("config/clusteroperator/widgets", "{"+fmt.Sprintf(operatorBody, "True"),
			"config/pod/"+crashNamespace+"/"+crashPod, "{"+podBody,
			"config/pod/"+crashNamespace+"/logs/"+crashPod+"/widget-server_previous.log", crashLine)},
		"Insights with an alert": {finding.Insights, filesOf("config/clusteroperator/widgets.json", degraded,
			"cluster-scoped-resources/nmstate.io/nodenetworkstates/w0.json", "{}",
			"conditional/"+podFolder+crashPod+".json", "{"+podBody,
			"conditional/"+podFolder+"containers/widget-server/logs-previous/last-20-lines.log", crashLine)},
		"gather-extra":          {finding.GatherExtra, gatherExtra("gather-extra/artifacts/")},
		"gather-extra, renamed": {finding.GatherExtra, gatherExtra("")},
		"management cluster":    {finding.ManagementDump, controlPlane(podObject)},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				r := scanBytes(t, newScanner(t), c.files.Shuffled(seed).Tar(t))
				check.Equal(t, "input", r.Input, c.input)
				check.Equal(t, "other gathers and unread files", len(r.OtherGathers)+len(r.Skipped), 0)
				if d := diagnose(r); len(d.Problems) == 0 || d.Lead().Cause() == nil {
					t.Fatalf("no cause in %+v", r.Snapshot)
				}
				check.Contains(t, diagnose(r).Lead().Cause().Error, crashError)
				check.Lacks(t, diagnose(r).Lead().Cause().Error, "stderr")
			}
		})
	}
}

func gatherExtra(root string) gathertest.Archive {
	return filesOf(root+"clusteroperators.json", listOf(operatorObject("True")), root+"pods.json", listOf(podObject),
		root+"oc_cmds/pods", "NAME READY", root+"network/iptables-save", "*nat",
		root+"pods/"+crashNamespace+"_"+crashPod+"_widget-server_previous.log", crashLine)
}

func controlPlane(pod string) gathertest.Archive {
	const core = "dump/namespaces/" + crashNamespace + "/core/"
	return filesOf(core+"pods.yaml", listOf(pod), core+"pods/logs/"+crashPod+"-widget-server-previous.log", crashLine)
}

func TestLayoutsOfTwoDaysStayApart(t *testing.T) {
	r := scanBytes(t, newScanner(t), filesOf(
		"mg/quay-io-ocp-v4-0-art-dev-sha256-aa/"+operatorFile, operatorObject("True"),
		"mg/mirror-ose-must-gather-sha256-bb/"+operatorFile, operatorObject("False"),
	).Tar(t))
	check.Equal(t, "other gathers", r.OtherGathers, []string{"mg/mirror-ose-must-gather-sha256-bb"})
}

func TestLayoutIsNotProvedByCommonNames(t *testing.T) {
	r := scanBytes(t, newScanner(t), filesOf(
		"config/version.json", `{"version": "1.2.3"}`, "config/node/settings.yaml", "size: 2",
		"oc_cmds/co.json", operatorObject("True"),
	).Tar(t))
	check.Equal(t, "input", r.Input, finding.Objects)
	check.Equal(t, "operators", len(r.Snapshot.Operators), 1)
	check.Equal(t, "other gathers", len(r.OtherGathers), 0)
}

func TestLayoutOfAJobIsReadFromItsLink(t *testing.T) {
	const job = "results/logs/e2e/1875681394676207616"
	objects := map[string][]byte{}
	for _, f := range gatherExtra(job + "/artifacts/e2e/gather-extra/artifacts/") {
		objects[f.Name] = f.Data
	}
	hosts := downloadtest.ServeAll(t, downloadtest.Buckets(objects))
	file, err := download.New(config.Downloads{}, config.DefaultLimits(), nil, hosts...).Open(t.Context(), "gs://"+job)
	check.NoError(t, err)
	defer file.Close()
	r, err := newScanner(t).Stream(t.Context(), file.Name, file)
	check.NoError(t, err)
	check.Equal(t, "input", r.Input, finding.GatherExtra)
	check.Contains(t, diagnose(r).Lead().Cause().Error, crashError)
}

func TestLayoutOfHyperShiftLeadsWithTheBrokenCluster(t *testing.T) {
	running := strings.NewReplacer(`"waiting": {"reason": "CrashLoopBackOff"}`, `"running": {}`, "False", "True").Replace(podObject)
	for _, c := range []struct {
		pod, degraded string
		want          finding.Input
	}{
		{podObject, "False", finding.ManagementDump},
		{running, "True", finding.HostedDump},
		{running, "False", finding.HostedDump},
	} {
		hosted := filesOf("dump/hostedcluster-a/"+operatorFile, operatorObject(c.degraded))
		r := scanBytes(t, newScanner(t), append(controlPlane(c.pod), hosted...).Tar(t))
		check.Equal(t, "input", r.Input, c.want)
		check.Equal(t, "other gathers", len(r.OtherGathers), 1)
	}
}

func TestLayoutOfGatherExtraIsDatedByItsStep(t *testing.T) {
	r := scanBytes(t, newScanner(t), filesOf(
		"gather-extra/finished.json", `{"timestamp":1709290800,"passed":true}`,
		"gather-extra/artifacts/clusteroperators.json", listOf(operatorObject("True")),
	).Tar(t))
	check.Equal(t, "time", r.Snapshot.Status.GatheredAt, time.Date(2024, 3, 1, 11, 0, 0, 0, time.UTC))
}

func TestLayoutOfRealInsightsArchives(t *testing.T) {
	s := newScanner(t)
	installing := scanPath(t, s, corpus(t, "insights/installing-4.17"))
	check.Equal(t, "problems", len(diagnose(installing).Problems), 0)
	check.Equal(t, "nodes", len(installing.Snapshot.Nodes), 6)

	router := scanPath(t, s, corpus(t, "insights/router-unschedulable-4.7"))
	lead := diagnose(router).Lead()
	check.Equal(t, "the lead's reason", string(lead.Cause().Reason), "host-port")
	check.Equal(t, "its symptom", lead.Effects[0].ID, "ingress-router-unschedulable")
	for version, r := range map[string]*finding.Result{"4.17.0-rc.0": installing, "4.7.16": router} {
		check.Equal(t, "input", r.Input, finding.Insights)
		check.Equal(t, "version", r.Snapshot.Status.Version, version)
		check.Equal(t, "other gathers and unread files", len(r.OtherGathers)+len(r.Skipped), 0)
	}
}
