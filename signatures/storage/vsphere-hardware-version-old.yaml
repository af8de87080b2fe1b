# yaml-language-server: $schema=../schema.json
id: vsphere-hardware-version-old
title: A node's virtual hardware is too old for the vSphere CSI driver
kind: config
component: Storage
blocks: minor
summary:
  - The VM of <vm> has virtual hardware <hardware>, and the CSI driver needs version 15. The operator names only one node, so others may be as old.
  - A node's VM has virtual hardware older than version 15, which the CSI driver needs.
explains: [operator-not-upgradeable]
advisory: updating && !degraded
checks:
  old:
    condition: {operator: storage, is: Upgradeable=False}
    text: &old node <vm> has hardware version <hardware>, which is below the minimum required version
  degraded:
    condition: {operator: storage, is: Degraded=True}
    text: *old
    pasted: false
    required: true
  updating:
    cluster: {updating: true}
match: old || degraded
workaround:
  risk: disruptive
  steps: |
    One node at a time: drain it, shut its VM down, raise the VM's compatibility in vCenter, start it, and let it take pods again.
      oc adm drain NODE --ignore-daemonsets --delete-emptydir-data
      oc adm uncordon NODE
    Raise the template's compatibility too, or new machines will be as old.
  verify: |
    The storage operator no longer refuses updates.
      oc adm upgrade
sources:
  - https://github.com/openshift/vmware-vsphere-csi-driver-operator/blob/030ff0e32/pkg/operator/vspherecontroller/checks/check_nodes.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/updating/updating_a_cluster/updating-hardware-on-nodes-running-on-vsphere.txt
