# yaml-language-server: $schema=../schema.json
id: ibmcloud-cloud-controller-probe-address
title: IBM Cloud's cloud controller is probed at an address where it does not listen
kind: bug
component: Cloud Compute / Cloud Controller Manager
blocks: depends
summary: The controller listens only on loopback, but its liveness probe uses the node's address, so the kubelet restarts it again and again.
affected: IBM Cloud, from 4.16
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-41936", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-41941", fixed: 4.17.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42125", fixed: 4.16.19}
checks:
  probe:
    event: {namespace: openshift-cloud-controller-manager, reason: Unhealthy, name: ibm-cloud-controller-manager-*}
    text: 'Liveness probe failed: Get "https://<_>:10258/healthz"'
    with: connection refused
    unless: 127.0.0.1
    near: ibm-cloud-controller-manager
    count: 3
  affected:
    cluster: {version: [4.16.0 to 4.16.18, 4.17.0]}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to 4.16.19, 4.17.1, 4.18.1 or later.
  verify: |
    The pods' restart counts stop rising.
      oc get pods -n openshift-cloud-controller-manager
sources:
  - https://github.com/openshift/cluster-cloud-controller-manager-operator/commit/1c26756f
  - https://github.com/kubernetes/kubernetes/blob/0048eae8e/pkg/kubelet/prober/prober.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
