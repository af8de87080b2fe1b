# yaml-language-server: $schema=../schema.json
id: csr-approver-counts-other-signers
title: Other signers' pending requests stop the approval of nodes' certificates
kind: bug
component: Cloud Compute / Machine CSR Approver
blocks: depends
summary: The machine approver counts every pending request toward its limit, also those for signers that are not its own, and has stopped approving.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36404", fixed: 4.19.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46425", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46429", fixed: 4.17.11}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-47704", fixed: 4.16.30}
explains: [node-csr-pending]
checks:
  overwhelmed:
    log: {namespace: openshift-cluster-machine-approver, container: machine-approver-controller}
    text: Ignoring all CSRs as too many recent pending CSRs seen
    count: 2
    within: 15m
  foreign:
    object: &requests {kind: CertificateSigningRequest}
    where: '!object.spec.signerName.contains("kubelet") && !object.?status.conditions.hasValue()'
    count: 5
    supporting: true
    required: true
  # So many of the kubelets' own would reach the limit with the fix too.
  own:
    object: *requests
    where: 'object.spec.signerName.contains("kubelet") && !object.?status.conditions.hasValue()'
    count: 100
  affected:
    cluster: {version: [4.1 to 4.16.29, 4.17.0 to 4.17.10]}
match: overwhelmed && foreign && !own && affected
workaround:
  risk: safe
  suggested: true
  steps: |
    See which signers the pending requests are for, and have their owner approve or delete them.
      oc get csr | grep Pending | awk '{print $3}' | sort | uniq -c
    Then update to 4.16.30, 4.17.11, 4.18.1, 4.19.0 or later.
  verify: |
    The kubelets' requests are approved.
      oc get csr | grep kubelet
sources:
  - https://github.com/openshift/cluster-machine-approver/commit/7faf6c30
  - https://github.com/openshift/cluster-machine-approver/blob/7faf6c30/pkg/controller/controller.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
