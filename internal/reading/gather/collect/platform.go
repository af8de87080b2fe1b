package collect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// providers maps the scheme of a node's provider ID to OpenShift's name for the platform.
var providers = map[string]string{
	"aws": "AWS", "azure": "Azure", "gce": "GCP", "openstack": "OpenStack", "vsphere": "VSphere",
	"baremetalhost": "BareMetal", "ibm": "IBMCloud", "nutanix": "Nutanix",
}

// drivers maps the CSI drivers that the storage operator runs on only one platform.
var drivers = map[string]string{
	"ebs.csi.aws.com": "AWS", "disk.csi.azure.com": "Azure", "pd.csi.storage.gke.io": "GCP",
	"cinder.csi.openstack.org": "OpenStack", "csi.vsphere.vmware.com": "VSphere",
}

func (o *object) version() cluster.Version {
	version := cluster.Version{
		Object: o.common(), ClusterID: o.spec.Get("clusterID").Text(), Desired: o.status.Get("desired", "version").Text(),
		Risks: o.risks(),
	}
	for v := range o.status.Get("history").Items() {
		version.History = append(version.History, cluster.Release{
			Version: v.Get("version").Text(), Completed: v.Get("state").Text() == "Completed",
			Started: v.Get("startedTime").Time(), Ended: v.Get("completionTime").Time(),
		})
	}
	return version
}

func (o *object) platform() string {
	return cmp.Or(o.status.Get("platformStatus", "type").Text(), o.status.Get("platform").Text())
}

func (o *object) operator() cluster.Operator {
	operator := cluster.Operator{Object: o.common()}
	for v := range o.status.Get("versions").Items() {
		if v.Get("name").Text() == "operator" {
			operator.Version = cmp.Or(operator.Version, v.Get("version").Text())
		}
	}
	for v := range o.status.Get("relatedObjects").Items() {
		name := v.Get("name").Text()
		operator.Platform = cmp.Or(operator.Platform, drivers[name])
		if v.Get("resource").Text() == "namespaces" && name != "" && !slices.Contains(operator.Namespaces, name) {
			operator.Namespaces = append(operator.Namespaces, name)
		}
	}
	return operator
}

func (o *object) pool() cluster.Pool {
	return cluster.Pool{
		Object: o.common(), Paused: o.spec.Get("paused").Bool(),
		Machines: o.status.Get("machineCount").Int(), Updated: o.status.Get("updatedMachineCount").Int(),
		Ready: o.status.Get("readyMachineCount").Int(), Degraded: o.status.Get("degradedMachineCount").Int(),
	}
}

func (o *object) node() cluster.Node {
	const machineConfig = "machineconfiguration.openshift.io/"
	annotations := o.metadata.Get("annotations")
	scheme, _, _ := strings.Cut(o.spec.Get("providerID").Text(), ":")
	node := cluster.Node{
		Object: o.common(), Platform: providers[scheme], Kubelet: o.status.Get("nodeInfo", "kubeletVersion").Text(),
		Cordoned: o.spec.Get("unschedulable").Bool(), Taints: list(o.spec.Get("taints"), taint),
		Addresses:    list(o.status.Get("addresses"), func(v gather.Value) string { return v.Get("address").Text() }),
		Allocatable:  o.status.Get("allocatable").Map(),
		Config:       annotations.Get(machineConfig + "state").Text(),
		ConfigReason: o.quote(annotations.Get(machineConfig + "reason")),
	}
	node.Labels = o.metadata.Get("labels").Map()
	for label := range node.Labels {
		if role, ok := strings.CutPrefix(label, "node-role.kubernetes.io/"); ok {
			node.Roles = append(node.Roles, role)
		}
	}
	slices.Sort(node.Roles)
	// That a node is under no pressure goes without saying, and there can be thousands.
	node.Conditions = slices.DeleteFunc(node.Conditions, func(c cluster.Condition) bool {
		return c.Type != "Ready" && c.IsFalse()
	})
	return node
}

func taint(v gather.Value) cluster.Taint {
	return cluster.Taint{Key: v.Get("key").Text(), Value: v.Get("value").Text(), Effect: v.Get("effect").Text()}
}
