# yaml-language-server: $schema=../schema.json
id: vsphere-no-compute-cluster
title: The vSphere datacenter has hosts but no cluster
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer places machines in a vSphere cluster, and finds none in this datacenter. A standalone ESXi host does not count.
checks:
  none:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - "unable to list clusters: cluster '<...>' not found"
      - did not find any clusters
    near: failed to generate asset "Platform"
workaround:
  risk: safe
  suggested: true
  steps: |
    In vCenter, create a cluster in the datacenter and move the host into it. If a cluster exists, let the installer's account see it.
  verify: |
    The account lists a cluster.
      govc find /DATACENTER -type c
sources:
  - https://github.com/openshift/installer/issues/4313
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/vsphere/vsphere.go
