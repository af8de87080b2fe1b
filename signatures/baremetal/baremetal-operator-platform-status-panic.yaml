# yaml-language-server: $schema=../schema.json
id: baremetal-operator-platform-status-panic
title: The cluster bare metal operator crashes on an incomplete platform status
kind: bug
component: Bare Metal Hardware Provisioning / cluster-baremetal-operator
blocks: yes
summary: The Infrastructure object's status.platformStatus has no section for its platform, and the operator panics as it reads the API's addresses.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-17589", fixed: 4.15.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-18934", branch: "4.14"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-19369", branch: "4.13"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-19557", branch: "4.12"}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
affects: [baremetal]
checks:
  panicked:
    log: {namespace: openshift-machine-api, pod: cluster-baremetal-operator-*}
    text: invalid memory address or nil pointer dereference
    then: provisioning.getServerInternalIPs
  crashing:
    container: {namespace: openshift-machine-api, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to the latest release of your minor version, or to 4.15.0 or later.
  verify: |
    The pod stays Running.
      oc get pods -n openshift-machine-api
sources:
  - https://github.com/openshift/cluster-baremetal-operator/commit/9c287a658
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
