# yaml-language-server: $schema=../schema.json
id: azure-cloud-controller-endpoint-slice-panic
title: Azure's cloud controller crashes after it loses the API server for a moment
kind: bug
component: Cloud Compute / Cloud Controller Manager
blocks: no
summary: An EndpointSlice was deleted while the controller was disconnected, and it panicked on the notice of that deletion.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-45859", fixed: 4.19.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-45972", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46039", fixed: 4.17.11}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-47645", fixed: 4.16.30}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
checks:
  panicked:
    log: {namespace: openshift-cloud-controller-manager, pod: azure-cloud-controller-manager-*}
    text: is cache.DeletedFinalStateUnknown, not *v1.EndpointSlice
    then: provider.(*Cloud).setUpEndpointSlicesInformer.func3
  crashing:
    container: {namespace: openshift-cloud-controller-manager, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    The controller restarts by itself. Update to 4.16.30, 4.17.11, 4.18.1, 4.19.0 or later.
  verify: |
    The pods' restart counts stop rising.
      oc get pods -n openshift-cloud-controller-manager
sources:
  - https://github.com/openshift/cloud-provider-azure/commit/7e65d7a96
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
