# yaml-language-server: $schema=../schema.json
id: vsphere-disk-uuid-off
title: A node's VM does not show its disks' IDs
kind: config
component: Storage
blocks: no
summary: A node's VM lacks disk.EnableUUID. vCenter can attach a volume to it, but the node cannot tell which disk that is, and so cannot mount it.
advisory: detected
checks:
  detected:
    event: {namespace: openshift-cluster-storage-operator, reason: FailedVSphereCheckNodeDiskUUID}
    text: &off [the node has empty disk.enableUUID, the node has disk.enableUUID = FALSE]
    pasted: false
    required: true
  installing:
    journal: {unit: assisted-service}
    text: VSphere disk.EnableUUID isn't enabled for this virtual machine
    unlessThen: VSphere disk.EnableUUID is enabled
match: any
pasted:
  - text: *off
workaround:
  risk: disruptive
  steps: |
    Drain the node and shut its VM down. Set the advanced parameter, and start the VM. Set it on the template too.
      govc vm.change -vm VM -e disk.EnableUUID=TRUE
  verify: |
    The node lists its disks by ID.
      oc debug node/NODE -- ls /host/dev/disk/by-id
sources:
  - https://github.com/openshift/vsphere-problem-detector/blob/b2f09a5b5/pkg/check/node_uuid.go
  - https://github.com/openshift/vsphere-problem-detector/blob/b2f09a5b5/pkg/operator/operator.go
  - https://github.com/openshift/assisted-service/blob/063b25795/internal/host/validator.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_vsphere/upi/installing-vsphere.txt
