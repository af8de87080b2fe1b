# yaml-language-server: $schema=../schema.json
id: azure-vm-type-defaults-to-scale-set
title: Azure's cloud controller takes ordinary machines for members of a scale set
kind: bug
component: Cloud Compute / Cloud Controller Manager
blocks: depends
summary: The cloud configuration names no vmType, and the default changed from standard to vmss, so new machines are not added to load balancers.
affected: 4.14.0 to 4.14.9, on Azure clusters installed before 4.9
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-25483", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-26210", fixed: 4.15.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-26548", fixed: 4.14.10}
checks:
  refused:
    log: {namespace: openshift-cloud-controller-manager}
    text: 'failed to ensure host in pool: "not a vmss instance"'
    count: 2
  affected:
    cluster: {version: 4.14.0 to 4.14.9}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to 4.14.10, 4.15.0, 4.16.0 or later, which sets vmType to standard where the configuration has none.
  verify: |
    No Service reports SyncLoadBalancerFailed.
      oc get events -A --field-selector reason=SyncLoadBalancerFailed
sources:
  - https://github.com/openshift/cluster-cloud-controller-manager-operator/commit/41cee54d
  - https://github.com/openshift/cloud-provider-azure/blob/9ee3b7441/pkg/provider/azure_vmss.go
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.14.9-AzureDefaultVMType.yaml
  - https://github.com/openshift/cincinnati-graph-data/commit/7f360c310
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
