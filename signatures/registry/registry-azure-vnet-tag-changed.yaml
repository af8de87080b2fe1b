# yaml-language-server: $schema=../schema.json
id: registry-azure-vnet-tag-changed
title: The registry's operator cannot find the Azure network of a 4.17 install
kind: bug
component: Image Registry
blocks: yes
summary: To make its storage private, the operator looks for the virtual network by a tag that the installer of 4.17 no longer sets.
affected: 4.17.0, on Azure with networkAccess set to Internal
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42196", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42394", fixed: 4.17.1}
outranks: [registry-storage-misconfigured]
checks:
  undiscovered:
    condition: {operator: image-registry, is: [Degraded=True, Available=False, Progressing=True]}
    text: failed to discover vnet name
    with: vnet with tag
  affected:
    cluster: {version: 4.17.0}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Name the network in the registry's configuration, or update to 4.17.1, 4.18.1 or later.
      oc patch configs.imageregistry.operator.openshift.io cluster --type=merge -p '{"spec":{"storage":{"azure":{"networkAccess":{"internal":{"networkResourceGroupName":"GROUP","vnetName":"VNET","subnetName":"SUBNET"}}}}}}'
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co image-registry
sources:
  - https://github.com/openshift/cluster-image-registry-operator/commit/7374ffd36
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
