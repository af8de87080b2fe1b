# yaml-language-server: $schema=../schema.json
id: registry-azure-account-key-refused
title: The registry's operator demands Azure credentials that an account key does not need
kind: bug
component: Image Registry
blocks: yes
summary: The registry's storage is reached with an account key alone, but the operator insists on a tenant and a client ID.
affected: Azure, with a storage account that the user provides
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42514", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42812", fixed: 4.17.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42933", fixed: 4.16.18}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42934", fixed: 4.15.37}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42935", branch: "4.14"}
outranks: [registry-storage-misconfigured]
checks:
  refused:
    condition: {operator: image-registry, is: [Degraded=True, Available=False, Progressing=True]}
    text: client misconfigured, missing 'TenantID', 'ClientID'
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.15.37, 4.16.18, 4.17.1, 4.18.1 or later.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co image-registry
sources:
  - https://github.com/openshift/cluster-image-registry-operator/commit/92424bf69
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
