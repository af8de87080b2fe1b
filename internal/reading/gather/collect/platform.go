package collect

import (
	"cmp"
	"strings"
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

// platform looks beyond Infrastructure, which people seldom attach on its own.
func (c *view) platform(infrastructures []infrastructure) string {
	for _, i := range infrastructures {
		if platform := cmp.Or(i.Status.PlatformStatus.Type, i.Status.Platform); platform != "" {
			return platform
		}
	}
	for _, o := range c.operators {
		for _, related := range o.Status.Related {
			if platform := drivers[related.Name]; platform != "" {
				return platform
			}
		}
	}
	for _, n := range c.nodes {
		if scheme, _, _ := strings.Cut(n.providerID, ":"); providers[scheme] != "" {
			return providers[scheme]
		}
	}
	return ""
}
