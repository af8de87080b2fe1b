# yaml-language-server: $schema=../schema.json
id: azure-file-uses-registry-account
title: Azure File volumes are created in the image registry's private storage account
kind: bug
component: Storage
blocks: no
summary: The Azure File driver reused the registry's storage account, which accepts no connection from the workers' subnet, so its shares cannot be mounted.
affected: Azure, with a private image registry
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-38922", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42949", fixed: 4.17.5}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60248", fixed: 4.16.47}
checks:
  unmounted:
    event: {reason: FailedMount}
    text: mount //imageregistry<...>.file.core.windows.net
    count: 3
  # Volumes from before the fix keep their account, which is no regression.
  affected:
    cluster: {version: [4.16.0 to 4.16.46, 4.17.0 to 4.17.4]}
workaround:
  risk: data-loss
  suggested: true
  steps: |
    Update to 4.16.47, 4.17.5, 4.18.1 or later, where the driver creates an account of its own. Volumes that exist stay in the registry's account, so create their claims again.
  verify: |
    The pods run.
      oc get pods -n <namespace>
sources:
  - https://github.com/openshift/csi-operator/commit/d8d4cbe6
  - https://github.com/openshift/azure-file-csi-driver/blob/91141cb7c/pkg/azurefile/nodeserver.go
  - https://github.com/openshift/cluster-image-registry-operator/blob/e81c61377/pkg/storage/azure/azure.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
