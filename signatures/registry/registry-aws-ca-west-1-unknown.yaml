# yaml-language-server: $schema=../schema.json
id: registry-aws-ca-west-1-unknown
title: The registry does not know the AWS region ca-west-1
kind: bug
component: Image Registry
blocks: yes
summary: The registry's AWS library is older than the region ca-west-1, so the registry refuses to start there.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-29233", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-31641", fixed: 4.15.11}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-31857", branch: "4.14"}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
affects: [image-registry]
checks:
  unknown:
    log: {namespace: openshift-image-registry, pod: image-registry-*}
    text: 'invalid region provided: ca-west-1'
  crashing:
    container: {namespace: openshift-image-registry, waiting: CrashLoopBackOff}
    shares: unknown.pod
    supporting: true
match: unknown || unknown.ever && crashing
workaround:
  risk: safe
  suggested: true
  steps: |
    Update to 4.15.11, 4.16.0 or later. Until then, give the endpoint, so that the region's name is not checked.
      oc patch configs.imageregistry.operator.openshift.io cluster --type=merge -p '{"spec":{"storage":{"s3":{"regionEndpoint":"https://s3.ca-west-1.amazonaws.com"}}}}'
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co image-registry
sources:
  - https://github.com/openshift/image-registry/commit/0a844cbcf
  - https://github.com/openshift/image-registry/blob/0a844cbcf/vendor/github.com/distribution/distribution/v3/registry/storage/driver/s3-aws/s3.go
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
