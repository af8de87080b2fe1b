package rootcause

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

func (t *tracer) claimsOf(p *cluster.Pod) []*fault {
	var faults []*fault
	for _, name := range p.Claims {
		faults = append(faults, t.examine(cluster.Ref{Kind: "PersistentVolumeClaim", Namespace: p.Namespace, Name: name})...)
	}
	return faults
}

// claim returns why a claim has no volume.
func (t *tracer) claim(c *cluster.Claim) *fault {
	if c.Phase != "Pending" && c.Phase != "Lost" {
		return nil
	}
	f := newFault(c.Object, "claim "+c.Name, t.state(c.Phase, c.Created), c.Created)
	f.advises("The claim's events would say why.", "oc describe pvc {name} -n {namespace}")
	w, warned := t.warning(c.Ref)
	f.quotes(w.Quote)
	hasClass := slices.ContainsFunc(t.StorageClasses, func(class cluster.Object) bool { return class.Name == c.Class })
	offered := slices.ContainsFunc(t.Volumes, func(v cluster.Volume) bool { return v.Class == c.Class })
	absent := t.ListsAll("StorageClass", "") && !offered || strings.Contains(w.Text, strconv.Quote(c.Class)+" not found")
	switch {
	case c.Phase == "Lost":
		f.is(Volume, "has lost its volume").advises("Restore the volume, or replace the claim.")
	case c.Class != "" && !hasClass && absent:
		f.is(Volume, "asks for the storage class "+c.Class+", which does not exist").key = c.Class
		f.advises("Create that class, or replace the claim with one of a class that exists.", "oc get storageclasses")
	case w.Reason == "ProvisioningFailed":
		f.is(Volume, "cannot be provisioned").failsWith(w.Quote, interpret(w.Text)).reason = Volume
	case w.Reason == "ExternalProvisioning":
		f.is(Volume, "is waiting for its provisioner").because(t.drivers("driver", "")...)
	case !hasClass && t.mismatch(c) != "":
		f.is(Volume, "fits no volume: "+t.mismatch(c))
		f.advises("Add a volume that fits, or replace the claim with one that an existing volume meets.", "oc get pv")
	case warned && w.Reason != "WaitForFirstConsumer":
		f.is(Volume, "has no volume to bind to")
		f.advises("Add a volume that fits the claim, or give it a storage class.", "oc get pv,storageclasses")
	}
	return f
}

// mismatch says why the volume that a claim names, or the only one of its class, does not do.
func (t *tracer) mismatch(c *cluster.Claim) string {
	candidates := filter(t.Volumes, func(v cluster.Volume) bool {
		return v.Name == c.Volume || c.Volume == "" && v.Class == c.Class
	})
	if len(candidates) != 1 {
		return ""
	}
	v := candidates[0]
	switch {
	case v.Claim.Name != "" && v.Claim.Name != c.Name:
		return v.Name + " belongs to claim " + v.Claim.Name
	case v.Size != "" && quantity(v.Size) < quantity(c.Size):
		return v.Name + " has " + v.Size + " of the " + c.Size + " that it asks for"
	case len(v.AccessModes) > 0 && slices.ContainsFunc(c.AccessModes, func(m string) bool { return !slices.Contains(v.AccessModes, m) }):
		return v.Name + " allows only " + list(v.AccessModes)
	}
	return ""
}

// drivers returns the faults of the CSI driver's pods on a node or, with no node,
// of its controller, if an error says that the driver does not answer.
func (t *tracer) drivers(said, node string) []*fault {
	var faults []*fault
	for _, p := range t.Pods {
		serves := strings.Contains(p.Name, "csi-driver-controller") && (node == "" || strings.Contains(said, "attach")) ||
			strings.Contains(p.Name, "csi-driver-node") && p.Node == node
		if serves && driverSilent().MatchString(said) {
			faults = append(faults, t.examine(p.Ref)...)
		}
	}
	return faults
}

var (
	driverSilent = lazily(`^driver$|not found in the list of registered CSI drivers|csi\.sock|external-attacher`)
	quantityForm = lazily(`^([\d.]+)([a-zA-Z]*)$`)
	units        = map[string]float64{
		"m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40,
	}
)

// quantity reads an amount such as 500m or 2Gi. What is not one is zero.
func quantity(text string) float64 {
	m := quantityForm().FindStringSubmatch(text)
	if m == nil {
		return 0
	}
	n, _ := strconv.ParseFloat(m[1], 64)
	return n * cmp.Or(units[m[2]], 1)
}
