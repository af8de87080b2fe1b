# yaml-language-server: $schema=../schema.json
id: vsphere-node-vm-not-found
title: The storage operator cannot find a node's VM in vCenter
kind: config
component: Storage
blocks: depends
summary:
  - No VM in the configured datacenters has the UUID of <vm>. The VM is in another datacenter, hidden from the cluster's account, or was recreated under the node's old name.
  - No VM in the configured datacenters has a node's UUID. The VM is in another datacenter, hidden from the cluster's account, or was recreated under the node's old name.
checks:
  lost:
    condition: {operator: storage, is: Degraded=True}
    text: unable to find VM <vm> by UUID
workaround:
  risk: safe
  suggested: true
  steps: |
    Compare the node's provider ID with the VM's UUID, as the cluster's own account sees it.
      oc get node <vm> -o jsonpath='{.spec.providerID}'
      govc vm.info -vm.uuid UUID
    Move the VM back, add its datacenter to the cloud configuration, or let the account see it. If the VM is gone for good, delete its node.
  verify: |
    The operator shows DEGRADED False.
      oc get co storage
sources:
  - https://github.com/openshift/vmware-vsphere-csi-driver-operator/blob/030ff0e32/pkg/operator/vspherecontroller/checks/check_nodes.go
