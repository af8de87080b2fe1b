# yaml-language-server: $schema=../schema.json
id: registry-azure-private-storage-undeletable
title: The registry cannot be removed while its Azure storage is private
kind: bug
component: Image Registry
blocks: depends
summary: With networkAccess set to Internal, Azure refuses to delete the storage container, and the operator does not go on to delete the account.
affected: Azure, with networkAccess set to Internal
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42732", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-43350", fixed: 4.17.3}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-43555", fixed: 4.16.19}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-43656", fixed: 4.15.38}
checks:
  refused:
    condition: {kind: Config, name: cluster, is: StorageExists=Unknown}
    text: 'Unable to delete storage container:'
    with: AuthorizationFailure
workaround:
  risk: data-loss
  suggested: true
  steps: |
    Update to 4.15.38, 4.16.19, 4.17.3, 4.18.1 or later. The operator then deletes the storage account, and every image in it.
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co image-registry
sources:
  - https://github.com/openshift/cluster-image-registry-operator/commit/f36d73dbb
  - https://github.com/openshift/cluster-image-registry-operator/blob/dd8791c76/pkg/storage/azure/azure.go
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
