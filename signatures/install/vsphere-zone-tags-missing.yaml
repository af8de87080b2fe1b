# yaml-language-server: $schema=../schema.json
id: vsphere-zone-tags-missing
title: vCenter lacks the tags of the install's regions and zones
kind: config
component: Installer / openshift-installer
blocks: no
summary: With more than one failure domain, vCenter's own tags must say where each region and zone is. The installer does not create them.
checks:
  untagged:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - tag categories openshift-zone and openshift-region must be created
      - tag associated with tag category not attached to this resource or ancestor
    near: $installer-output
workaround:
  risk: safe
  steps: |
    Create both categories. Then tag each datacenter with its region and each cluster with its zone, as failureDomains names them.
      govc tags.category.create openshift-region
      govc tags.category.create openshift-zone
      govc tags.create -c openshift-region REGION
      govc tags.create -c openshift-zone ZONE
      govc tags.attach -c openshift-region REGION /DATACENTER
      govc tags.attach -c openshift-zone ZONE /DATACENTER/host/CLUSTER
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/vsphere/validation.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_vsphere/ipi/installing-vsphere-installer-provisioned-customizations.txt
