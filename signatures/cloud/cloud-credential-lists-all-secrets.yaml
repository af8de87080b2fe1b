# yaml-language-server: $schema=../schema.json
id: cloud-credential-lists-all-secrets
title: The cloud credential operator cannot start in a cluster with very many secrets
kind: bug
component: Cloud Credential Operator
blocks: yes
summary: As it starts, the operator lists every secret in one request. That times out, and the operator exits.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-39531", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-41233", fixed: 4.17.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-41234", fixed: 4.16.12}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-41235", fixed: 4.15.32}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-41236", branch: "4.14"}
explains:
  - {id: platform-pod-crash-loop, same: pod}
checks:
  fatal:
    log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    text: level=fatal msg="failed to list secrets"
    # The API server is away, or refuses the operator.
    unless: [dial tcp, Unauthorized, forbidden, x509]
    near: [cloud-credential, CCO]
  crashing:
    container: {namespace: openshift-cloud-credential-operator, waiting: CrashLoopBackOff}
    shares: fatal.pod
    supporting: true
  affected:
    cluster: {version: [4.15.0 to 4.15.31, 4.16.0 to 4.16.11]}
    required: true
match: fatal.ever && crashing && affected
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to 4.15.32, 4.16.12, 4.17.0, 4.18.1 or later, which lists them in batches. Until then, see which namespaces hold the most secrets, and delete those that are not needed.
      oc get secrets -A --no-headers | awk '{print $1}' | sort | uniq -c | sort -rn | head
  verify: |
    The pod stays Running.
      oc get pods -n openshift-cloud-credential-operator
sources:
  - https://github.com/openshift/cloud-credential-operator/commit/a73cf53ee
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
