# yaml-language-server: $schema=../schema.json
id: olm-install-already-exists
title: OLM fails an operator because it creates what already exists
kind: bug
component: OLM
blocks: no
summary: OLM's cache misses an object that it made before. Creating it again fails, and the operator is marked Failed.
affected: 4.15.0 to 4.15.10
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-24009", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-32311", fixed: 4.15.11}
checks:
  failed:
    object: {kind: ClusterServiceVersion, field: status.message}
    text: install strategy failed
    with: already exists
  affected:
    cluster: {version: 4.15.0 to 4.15.10}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update the cluster to 4.15.11, 4.16.0 or later, where OLM updates the object instead.
  verify: |
    The operator reaches the phase Succeeded.
      oc get csv -n NAMESPACE
sources:
  - https://github.com/openshift/operator-framework-olm/commit/c077b3db0
  - https://github.com/openshift/operator-framework-olm/blob/f6374fbc5/staging/operator-lifecycle-manager/pkg/controller/operators/olm/operator.go
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.15.10-OLMOperatorsInFailedState.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/operator-framework/operator-lifecycle-manager/issues/3187
