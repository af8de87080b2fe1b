# yaml-language-server: $schema=../schema.json
id: vsphere-control-plane-machine-set-panic
title: The control plane machine set operator crashes on an old vSphere cluster
kind: bug
component: Cloud Compute / ControlPlaneMachineSet
blocks: yes
summary: The cluster's Infrastructure object has no spec.platformSpec.vsphere, as in old installs, and the operator panics on that.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-31808", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-32414", fixed: 4.15.11}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
affects: [control-plane-machine-set]
checks:
  panicked:
    log: {namespace: openshift-machine-api, pod: control-plane-machine-set-operator-*}
    text: invalid memory address or nil pointer dereference
    then: providerconfig.VSphereProviderConfig.ExtractFailureDomain
  crashing:
    container: {namespace: openshift-machine-api, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.15.11, 4.16.0 or later.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    The operator shows AVAILABLE True.
      oc get co control-plane-machine-set
sources:
  - https://github.com/openshift/cluster-control-plane-machine-set-operator/commit/e19d327c
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
