package octext

import (
	"strings"
	"sync"
)

// A kind says how oc shows the objects of one Kubernetes kind, and where they go in a snapshot.
type kind struct {
	name string
	// group is empty for the core group.
	group string
	// aliases are the names that oc takes for it, other than its own and that with an s.
	aliases     string
	clusterWide bool
	// headers are the ways in which its table starts, in this release of oc and in
	// older ones, and wide is what -o wide adds. A column's name has _ for a space.
	headers []string
	wide    string
	// distinct is set if its rows can be told without a header or a command.
	distinct bool
	// marks are fields that only its description has. Those joined by + must all be there.
	marks []string

	row      func(*builder, *row)
	describe func(*builder, *description)
}

// kinds are tried in order.
var kinds []*kind

// The mappings look kinds up, so the list cannot be a plain initializer.
func init() {
	const template = "CONTAINERS IMAGES SELECTOR"
	workload := func(k kind) *kind {
		k.row, k.describe = (*builder).workloadRow, (*builder).describeWorkload
		return &k
	}
	kinds = []*kind{
		{
			name: "ClusterVersion", group: "config.openshift.io", clusterWide: true, distinct: true,
			headers: []string{"NAME VERSION AVAILABLE PROGRESSING SINCE STATUS"},
			row:     (*builder).versionRow, describe: (*builder).describeVersion,
		},
		{
			name: "ClusterOperator", group: "config.openshift.io", aliases: "co", clusterWide: true, distinct: true,
			headers: []string{"NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE"}, wide: "MESSAGE",
			row: (*builder).operatorRow, describe: (*builder).describeOperator,
		},
		{
			name: "MachineConfigPool", group: "machineconfiguration.openshift.io", aliases: "mcp",
			clusterWide: true, distinct: true,
			headers: []string{
				"NAME CONFIG UPDATED UPDATING DEGRADED MACHINECOUNT READYMACHINECOUNT UPDATEDMACHINECOUNT " +
					"DEGRADEDMACHINECOUNT",
				"NAME CONFIG UPDATED UPDATING DEGRADED",
			},
			wide: "AGE",
			row:  (*builder).poolRow, describe: (*builder).describePool,
		},
		{
			name: "Node", aliases: "no", clusterWide: true, distinct: true,
			headers: []string{"NAME STATUS ROLES AGE VERSION"},
			wide:    "INTERNAL-IP EXTERNAL-IP OS-IMAGE KERNEL-VERSION CONTAINER-RUNTIME",
			marks:   []string{"Roles+Labels", "Taints+Unschedulable", "System Info+Allocatable"},
			row:     (*builder).nodeRow, describe: (*builder).describeNode,
		},
		workload(kind{
			name: "Deployment", group: "apps", aliases: "deploy", distinct: true, wide: template,
			headers: []string{"NAME READY UP-TO-DATE AVAILABLE AGE", "NAME DESIRED CURRENT UP-TO-DATE AVAILABLE AGE"},
			marks:   []string{"StrategyType", "NewReplicaSet"},
		}),
		workload(kind{
			name: "DaemonSet", group: "apps", aliases: "ds", distinct: true, wide: template,
			headers: []string{"NAME DESIRED CURRENT READY UP-TO-DATE AVAILABLE NODE_SELECTOR AGE"},
			marks:   []string{"Desired Number of Nodes Scheduled"},
		}),
		workload(kind{
			name: "StatefulSet", group: "apps", aliases: "sts", wide: "CONTAINERS IMAGES",
			headers: []string{"NAME READY AGE"},
			marks:   []string{"Update Strategy+Pods Status"},
		}),
		workload(kind{
			name: "CronJob", group: "batch", aliases: "cj", wide: template,
			headers: []string{
				"NAME SCHEDULE TIMEZONE SUSPEND ACTIVE LAST_SCHEDULE AGE",
				"NAME SCHEDULE SUSPEND ACTIVE LAST_SCHEDULE AGE",
			},
			marks: []string{"Schedule+Concurrency Policy"},
		}),
		workload(kind{
			name: "Job", group: "batch", wide: template,
			headers: []string{"NAME STATUS COMPLETIONS DURATION AGE", "NAME COMPLETIONS DURATION AGE"},
			marks:   []string{"Parallelism+Completions"},
		}),
		workload(kind{
			name: "DeploymentConfig", group: "apps.openshift.io", aliases: "dc",
			headers: []string{"NAME REVISION DESIRED CURRENT TRIGGERED_BY"},
			marks:   []string{"Latest Version+Triggers"},
		}),
		workload(kind{
			name: "ReplicaSet", group: "apps", aliases: "rs", wide: template,
			headers: []string{"NAME DESIRED CURRENT READY AGE"},
			marks:   []string{"Replicas+Pods Status"},
		}),
		workload(kind{
			name: "ReplicationController", aliases: "rc", wide: template,
			headers: []string{"NAME DESIRED CURRENT READY AGE"},
		}),
		{
			name: "Pod", aliases: "po", distinct: true,
			headers: []string{"NAME READY STATUS RESTARTS AGE"}, wide: "IP NODE NOMINATED_NODE READINESS_GATES",
			marks: []string{"Node+Priority", "Node+Start Time", "Node+Labels+Status", "Status+Containers", "QoS Class"},
			row:   (*builder).podRow, describe: (*builder).describePod,
		},
		{
			name: "Service", aliases: "svc", distinct: true,
			headers: []string{"NAME TYPE CLUSTER-IP EXTERNAL-IP PORT(S) AGE"}, wide: "SELECTOR",
			marks: []string{"Selector+Type+IP", "Session Affinity"},
			row:   (*builder).serviceRow, describe: (*builder).describeService,
		},
		{
			name: "Endpoints", aliases: "ep endpoint",
			headers: []string{"NAME ENDPOINTS AGE"}, marks: []string{"Subsets+Namespace"},
			row: (*builder).endpointsRow, describe: (*builder).describeEndpoints,
		},
		{
			name: "PersistentVolumeClaim", aliases: "pvc", distinct: true,
			headers: []string{
				"NAME STATUS VOLUME CAPACITY ACCESS_MODES STORAGECLASS VOLUMEATTRIBUTESCLASS AGE",
				"NAME STATUS VOLUME CAPACITY ACCESS_MODES STORAGECLASS AGE",
			},
			wide: "VOLUMEMODE", marks: []string{"StorageClass+Volume"},
			row: (*builder).claimRow, describe: (*builder).describeClaim,
		},
		{
			name: "PersistentVolume", aliases: "pv", clusterWide: true, distinct: true,
			headers: []string{
				"NAME CAPACITY ACCESS_MODES RECLAIM_POLICY STATUS CLAIM STORAGECLASS VOLUMEATTRIBUTESCLASS REASON AGE",
				"NAME CAPACITY ACCESS_MODES RECLAIM_POLICY STATUS CLAIM STORAGECLASS REASON AGE",
			},
			wide: "VOLUMEMODE", marks: []string{"Claim+Reclaim Policy"},
			row: (*builder).volumeRow, describe: (*builder).describeVolume,
		},
		{
			name: "StorageClass", group: "storage.k8s.io", aliases: "sc storageclasses", clusterWide: true,
			headers: []string{
				"NAME PROVISIONER RECLAIMPOLICY VOLUMEBINDINGMODE ALLOWVOLUMEEXPANSION AGE", "NAME PROVISIONER AGE",
			},
			marks: []string{"IsDefaultClass"},
			row:   (*builder).classRow, describe: (*builder).describeClass,
		},
		{
			name: "Event", aliases: "ev", distinct: true,
			headers: []string{
				"LAST_SEEN TYPE REASON OBJECT MESSAGE",
				"LAST_SEEN TYPE REASON OBJECT SUBOBJECT SOURCE MESSAGE FIRST_SEEN COUNT NAME",
				describedEvents,
			},
			row: (*builder).eventRow,
		},
	}
}

// describedEvents heads the events at the end of a description.
const describedEvents = "TYPE REASON AGE FROM MESSAGE"

var kindsByName = sync.OnceValue(func() map[string]*kind {
	all := map[string]*kind{}
	for _, k := range kinds {
		lower := strings.ToLower(k.name)
		for _, name := range append(strings.Fields(k.aliases), k.name, lower, lower+"s") {
			all[name] = k
		}
	}
	return all
})

// kindOf returns the API's spelling of a word such as "po" or "deployment.apps",
// or the word itself if that kind is not read.
func kindOf(word string) string {
	name, group, _ := strings.Cut(strings.ToLower(word), ".")
	// Other groups reuse these names, as Knative does Service. oc takes any start of a group.
	if k := kindsByName()[name]; k != nil && strings.HasPrefix(k.group, strings.TrimPrefix(group, "v1.")) {
		return k.name
	}
	return word
}

func isClusterWide(kind string) bool {
	k := kindsByName()[kind]
	return k != nil && k.clusterWide
}
