# yaml-language-server: $schema=../schema.json
id: olm-old-unpack-job-unseen
title: An unpack job from an older release stops an operator's installation
kind: bug
component: OLM
blocks: no
summary:
  - The job <job> is left from before OLM labelled its unpack jobs. OLM does not see it, and fails to create another of the same name.
  - A job is left from before OLM labelled its unpack jobs. OLM does not see it, and fails to create another of the same name.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36450", fixed: 4.16.4}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36451", fixed: 4.15.23}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36452", branch: "4.14"}
checks:
  exists:
    log: {namespace: openshift-operator-lifecycle-manager, pod: catalog-operator-*}
    text: 'bundle unpacking failed with an error: jobs.batch "<job>" already exists'
    count: 5
    within: 30m
  affected:
    cluster: {version: [4.15.0 to 4.15.22, 4.16.0 to 4.16.3]}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Delete the old job from its catalog's namespace, or update to 4.15.23, 4.16.4 or later.
      oc delete job -n openshift-marketplace <job>
  verify: |
    The operator reaches the phase Succeeded.
      oc get csv -n NAMESPACE
sources:
  - https://github.com/openshift/operator-framework-olm/commit/2069e3564
  - https://github.com/openshift/operator-framework-olm/commit/8c4e75160
  - https://github.com/openshift/operator-framework-olm/blob/28befe20a/staging/operator-lifecycle-manager/pkg/controller/operators/catalog/operator.go
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
