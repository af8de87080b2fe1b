# yaml-language-server: $schema=../schema.json
id: gcp-passthrough-permission-invalid
title: GCP calls a valid permission invalid, and the cloud credential operator degrades
kind: bug
component: Cloud Credential Operator
blocks: yes
summary:
  - In passthrough mode the operator tests its permissions. GCP answers that <permission> is not valid for the project, and the whole test fails.
  - In passthrough mode the operator tests its permissions. GCP answers that one of them is not valid for the project, and the whole test fails.
affected: GCP, in passthrough mode
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36140", fixed: 4.17.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36834", fixed: 4.16.5}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-37288", fixed: 4.15.27}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-37823", branch: "4.14"}
explains: [cloud-credentials-failing]
checks:
  invalid:
    log: {namespace: openshift-cloud-credential-operator, container: cloud-credential-operator}
    text: Permission <permission> is not valid for this resource
    with: error testing permissions
    count: 2
  degraded:
    condition: {operator: cloud-credential, is: Degraded=True}
    supporting: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Restart the operator, so that it asks again which permissions can be tested. Then update to 4.15.27, 4.16.5, 4.17.0 or later.
      oc delete pods -n openshift-cloud-credential-operator -l app=cloud-credential-operator
  verify: |
    The operator shows DEGRADED False.
      oc get co cloud-credential
sources:
  - https://github.com/openshift/cloud-credential-operator/commit/d5f2dfe39
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
