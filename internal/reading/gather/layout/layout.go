// Package layout knows where each kind of input keeps its files. [Locate] tells, from
// a path alone, which gather a file belongs to and what it is read for.
//
// No other package tells the kinds apart: they ask what a [finding.Input] provides.
// To add a kind, give it a row in finding's table, and a layout in this file. Which
// folders make up one gather is settled in root.go, and whose log a file is in log.go.
//
// A path alone must tell the root, since the entries that would confirm it may come
// later in the archive. So each pattern is specific enough that a folder which a user
// has named "nodes" or "monitoring" does not fit.
package layout

import (
	"path"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Role is what a file is read for.
type Role uint8

// The roles.
const (
	Loose     Role = iota // outside any layout: its content decides
	Objects               // YAML or JSON
	NamedLog              // a log whose path names its container or its host's unit
	Excerpts              // any other log: the lines that hold a literal become text
	OnRequest             // read only if a plan names it, and otherwise no sign of its layout
	Marker                // never read, but a sign of its layout
	Timestamp             // when the gather ended
)

// A layout is the files of one kind of input. Layouts and their patterns are tried in order.
type layout struct {
	kind     finding.Input
	patterns []pattern
}

// Those that have a must-gather's folders among their own come before it.
var layouts = []layout{sosreport, insightsCopies, insights, managementDump, mustGather, logBundle, gatherExtra}

var sosreport = layout{finding.Sosreport, []pattern{
	files("sos_commands/*/journalctl*", Excerpts),
	files("sos_commands/crio/containers/logs/*", Excerpts),
	files("sos_commands/crio/containers/crictl_logs*", Excerpts),
	files("sos_commands/openshift/namespaces/*/pods/podlogs/*", Excerpts),
	files("sos_commands/openshift/namespaces/*/*/*.yaml", Objects),
	files("sos_commands/**", Marker),
	files("sos_strings/**", Excerpts), // the ends of logs that were over sos's limit
	files("sosreport-*/var/log/pods/**", Excerpts),
	files("sosreport-*/var/log/containers/*", Excerpts),
	files("sosreport-*/var/log/messages*", Excerpts),
	files("sosreport-*/proc/**", Marker),
	files("sosreport-*/sys/**", Marker),
	files("sosreport-*/etc/**", Marker),
}}

var mustGather = layout{finding.MustGather, []pattern{
	logs("namespaces/*/pods/*/*/*/logs/**", containerLog),
	files("namespaces/*/pods/*/*.yaml", Objects),
	files("namespaces/*/pods/*/*.json", Objects),
	files("namespaces/*/pods/**", OnRequest),
	files("cluster-scoped-resources/**", Objects),
	logs("host_service_logs/*/*_service.log*", serviceLog),
	logs("nodes/*/*_logs_*", nodeLog),
	logs("static-pods/*/*-termination.log*", terminationLog),
	logs("machine_config_termination_logs/**", savedPodLog),
	files("etcd_info/*.json", OnRequest),
	files("monitoring/alerts.json", OnRequest),
	files("monitoring/prometheus/**", OnRequest),
	files("monitoring/alertmanager/**", OnRequest),
	files("audit_logs/*/*", OnRequest),
	files("network_logs/*", OnRequest),
	files("ingress_controllers/*/*/*", OnRequest),
	files("pod_network_connectivity_check/*", OnRequest),
	files("nodes/*/sysinfo.*", OnRequest),
	files("namespaces/*/*.yaml", Objects),
	files("namespaces/*/*.json", Objects),
	files("namespaces/*/*/*.yaml", Objects),
	files("namespaces/*/*/*.json", Objects),
	files("namespaces/*/*/*/*.yaml", Objects),
	files("namespaces/*/*/*/*.json", Objects),
}}

// insightsCopies are the Insights archives in a must-gather, which are older than it.
var insightsCopies = layout{finding.MustGather, []pattern{files("insights-data/**", OnRequest)}}

// insights names only the files that are read. In early releases they had no extension.
// Most of its objects do not say what they are, and it keeps only some pods and lines.
var insights = layout{finding.Insights, []pattern{
	objects("config/version", "config.openshift.io/v1", "ClusterVersion").common(),
	objects("config/version.json", "config.openshift.io/v1", "ClusterVersion").common(),
	objects("config/infrastructure", "config.openshift.io/v1", "Infrastructure").common(),
	objects("config/infrastructure.json", "config.openshift.io/v1", "Infrastructure").common(),
	objects("config/clusteroperator/*", "config.openshift.io/v1", "ClusterOperator"),
	files("config/clusteroperator/**", Objects),
	files("config/machineconfigpools/*", Objects).common(),
	files("config/machines/openshift-*/*", Objects),
	objects("config/node/*", "v1", "Node").common(),
	objects("config/pod/*/*", "v1", "Pod").common().sampled(),
	objects("config/pdbs/*/*", "policy/v1", "PodDisruptionBudget").common().sampled(),
	objects("config/persistentvolumes/*", "v1", "PersistentVolume").common().sampled(),
	objects("config/storage/storageclasses/*", "storage.k8s.io/v1", "StorageClass").common(),
	logs("config/pod/*/logs/*/*", insightsPodLog).sampled(),
	logs("config/node/logs/*", insightsNodeLog).sampled(),
	objects("conditional/namespaces/*/pods/*/*.json", "v1", "Pod").sampled(),
	logs("conditional/namespaces/*/pods/*/containers/*/logs*/*", alertingPodLog).sampled(),
	files("conditional/namespaces/**", Marker),
}}

// managementDump is what hypershift dump cluster adds to the folders of oc adm inspect.
// The hosted cluster is a must-gather's layout in a folder below: see hostedRoot.
var managementDump = layout{finding.ManagementDump, []pattern{
	logs("namespaces/*/core/pods/logs/*.log", controlPlaneLog),
}}

// gatherExtra is what a step of OpenShift's CI leaves. Its objects are loose files
// beside the folder of logs, under names that anyone might choose.
var gatherExtra = layout{finding.GatherExtra, []pattern{
	logs("pods/openshift-*_*_*.log*", flatPodLog),
	logs("pods/kube-system_*_*.log*", flatPodLog),
}}

var logBundle = layout{finding.LogBundle, []pattern{
	files("bootstrap/journals/*", Excerpts),
	files("bootstrap/containers/*.log", Excerpts),
	files("bootstrap/containers/bootstrap-control-plane/*", Excerpts),
	files("bootstrap/pods/*.log", Excerpts),
	files("control-plane/*/journals/*", Excerpts),
	files("control-plane/*/containers/*.log", Excerpts),
	files("control-plane/*/unit-status/*.log", Excerpts),
	files("log-bundle-*/unit-status/*.log", Excerpts),
	files("log-bundle-*/serial/*", Excerpts),
	files("log-bundle-*/resources/*.json", Objects),
	files("rendered-assets/**", Marker),
}}

const (
	// firstBoot is the log bundle from before a single node's reboot, inside the later one.
	firstBoot = "log-bundle-bootstrap"
	// Resources is the folder of a log bundle's objects.
	Resources = "resources"
)

// HasLooseResources reports whether the files in a gather's Resources were located as
// loose ones. Old log bundles have no name to tell those by.
func HasLooseResources(kind finding.Input, root string) bool {
	return kind == finding.LogBundle && !IsRootName(path.Base(root))
}

// MayBeResource reports whether a loose file would be a log bundle's objects, if the
// folder above turns out to be a bundle.
func (p *Place) MayBeResource() bool { return path.Base(p.Root) == Resources }
