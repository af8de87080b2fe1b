# yaml-language-server: $schema=../schema.json
id: mcd-cloud-ca-newline-mismatch
title: The daemon rewrites the cloud's CA bundle, then rejects it as changed
kind: bug
component: Machine Config Operator
blocks: yes
summary:
  - The daemon wrote the cloud's CA bundle on <all node> without its last newline, and now finds that it differs from the machine config.
  - The daemon wrote the cloud's CA bundle without its last newline, and now finds that it differs from the machine config.
affected: 4.14, with a CA bundle in the cloud provider configuration
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-25245", branch: "4.16"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-25424", fixed: 4.15.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-27108", branch: "4.14"}
explains:
  - {id: mcd-on-disk-state-mismatch, same: node}
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, unexpected on-disk state]}
checks:
  mismatch:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: content mismatch for file "/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem"
  # Before 4.14 the daemon did not rewrite the file, so a difference is an ordinary one.
  affected:
    cluster: {version: "4.14"}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at the latest 4.14, or at 4.15. With the fix, the daemon no longer validates this file.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    Every pool shows DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/commit/09d3dd61d
  - https://github.com/openshift/machine-config-operator/blob/4ea40c5c8/pkg/daemon/on_disk_validation.go
  - https://github.com/openshift/machine-config-operator/blob/4ea40c5c8/pkg/daemon/daemon.go
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
