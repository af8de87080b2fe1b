# yaml-language-server: $schema=../schema.json
id: olm-integer-validated-as-number
title: OLM takes a custom resource's integers for a breach of its new schema
kind: bug
component: OLM
blocks: no
summary: OLM validates existing resources in a form that turns integers into numbers, finds them invalid, and refuses to update the operator.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46018", branch: "4.18"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46054", fixed: 4.17.10}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46434", fixed: 4.16.28}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46479", fixed: 4.15.42}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-46595", branch: "4.14"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-47507", branch: "4.13"}
explains: [olm-crd-update-unsafe]
checks:
  refused:
    object: {kind: InstallPlan, field: status}
    text: 'in body must be of type integer: "number"'
    with: error validating existing CRs against new CRD's schema
workaround:
  risk: disruptive
  suggested: true
  steps: |
    The resources are valid, so leave them as they are. Update the cluster to 4.15.42, 4.16.28, 4.17.10 or later, then delete the failed InstallPlan so that OLM makes another.
      oc delete installplan -n <namespace> <name>
  verify: |
    The operator reaches the phase Succeeded.
      oc get csv -n NAMESPACE
sources:
  - https://github.com/openshift/operator-framework-olm/commit/794452ad6
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
