# yaml-language-server: $schema=../schema.json
id: vsphere-csi-operator-unknown-vcenter-panic
title: The vSphere driver's operator crashes on a vCenter that its configuration lacks
kind: bug
component: Storage
blocks: yes
summary: A vCenter's address is wrong or missing in the cloud provider's configuration, and the operator panics instead of saying so.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-43273", fixed: 4.19.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-50638", fixed: 4.18.2}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-52207", fixed: 4.17.20}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
affects:
  - {operator: storage, text: VSphereCSIDriverOperator<...>}
checks:
  panicked:
    log: {namespace: openshift-cluster-csi-drivers, pod: vmware-vsphere-csi-driver-operator-*}
    text: invalid memory address or nil pointer dereference
    then: vclib.(*VSphereConfig).GetVCenterHostname
  crashing:
    container: {namespace: openshift-cluster-csi-drivers, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Compare the vCenter addresses in these two, and correct the one that is wrong. From 4.17.20 and 4.18.2 the operator reports the mistake.
      oc get infrastructure cluster -o jsonpath='{.spec.platformSpec.vsphere.vcenters[*].server}'
      oc get configmap -n openshift-config cloud-provider-config -o yaml
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co storage
sources:
  - https://github.com/openshift/vmware-vsphere-csi-driver-operator/commit/53e8bc11
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
