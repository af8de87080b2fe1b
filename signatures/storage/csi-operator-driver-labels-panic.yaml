# yaml-language-server: $schema=../schema.json
id: csi-operator-driver-labels-panic
title: A CSI driver's operator crashes on a label of its CSIDriver
kind: bug
component: Storage
blocks: depends
summary: The CSIDriver object has a label that the operator must keep, and the operator panics as it copies that to a manifest without labels.
affected: the Azure Disk driver
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60595", branch: "4.19"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60596", branch: "4.18"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60597", fixed: 4.17.39}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60598", branch: "4.16"}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
checks:
  panicked:
    log: {namespace: openshift-cluster-csi-drivers}
    text: assignment to entry in nil map
    then: resourceapply.ApplyCSIDriver
  crashing:
    container: {namespace: openshift-cluster-csi-drivers, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to the latest release of your minor version. For 4.17, the fix is in 4.17.39.
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co storage
sources:
  - https://github.com/openshift/csi-operator/commit/578c85b2
  - https://github.com/openshift/csi-operator/commit/e6ffce5f
  - https://github.com/openshift/csi-operator/commit/09241fd2
  - https://github.com/openshift/csi-operator/blob/578c85b2/vendor/github.com/openshift/library-go/pkg/operator/resource/resourceapply/storage.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
