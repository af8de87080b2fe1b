# yaml-language-server: $schema=../schema.json
id: registry-purge-uploads-panic
title: The registry crashes on an empty upload folder in S3 storage
kind: bug
component: Image Registry
blocks: depends
summary: The S3 driver lists an empty folder as a file with no name, and the registry panics on it while purging old uploads.
affected: S3-compatible storage
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-39108", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60090", fixed: 4.17.38}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60183", fixed: 4.16.48}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
checks:
  panicked:
    log: {namespace: openshift-image-registry, pod: image-registry-*}
    text: index out of range [0] with length 0
    then: storage.getOutstandingUploads.func1
  crashing:
    container: {namespace: openshift-image-registry, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to 4.16.48, 4.17.38, 4.18.1 or later. Until then, delete the empty _uploads folders from the bucket.
  verify: |
    The pods' restart counts stop rising.
      oc get pods -n openshift-image-registry
sources:
  - https://github.com/openshift/image-registry/commit/4498bed2f
  - https://github.com/openshift/image-registry/blob/4498bed2f/vendor/github.com/distribution/distribution/v3/registry/storage/purgeuploads.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
