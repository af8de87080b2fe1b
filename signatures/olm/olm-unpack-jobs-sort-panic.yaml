# yaml-language-server: $schema=../schema.json
id: olm-unpack-jobs-sort-panic
title: OLM's catalog operator crashes when a bundle has two unpack jobs
kind: bug
component: OLM
blocks: no
summary: Two jobs that have not failed exist for one bundle. The catalog operator panics as it sorts them, and no operator can be installed.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-79400", fixed: 4.21.9}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-79681", fixed: 4.20.18}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-79700", fixed: 4.19.28}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-81473", fixed: 4.18.38}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
checks:
  panicked:
    log: {namespace: openshift-operator-lifecycle-manager, pod: catalog-operator-*}
    text: invalid memory address or nil pointer dereference
    then: bundle.sortUnpackJobs.func1
  crashing:
    container: {namespace: openshift-operator-lifecycle-manager, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
  # Earlier releases had another panic in the same function.
  affected:
    cluster: {version: 4.17 to 4.99}
match: (panicked || panicked.ever && crashing) && affected
workaround:
  risk: safe
  suggested: true
  steps: |
    Find the two jobs of one bundle, and delete one of them. Or update to 4.18.38, 4.19.28, 4.20.18, 4.21.9 or later.
      oc get jobs -n openshift-marketplace --show-labels
  verify: |
    The pod stays Running.
      oc get pods -n openshift-operator-lifecycle-manager
sources:
  - https://github.com/openshift/operator-framework-olm/commit/70ea3b501
  - https://github.com/openshift/operator-framework-olm/commit/9c4ea2602
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt
