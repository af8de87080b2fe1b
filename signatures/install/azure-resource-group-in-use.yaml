# yaml-language-server: $schema=../schema.json
id: azure-resource-group-in-use
title: The Azure resource group given to the installer is in use
kind: config
component: Installer / openshift-installer
blocks: no
summary: resourceGroupName must name an empty group that only this cluster uses, because destroying the cluster deletes the whole group. The groups of an existing network and DNS zone have settings of their own.
checks:
  used:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - resource group must be empty but it has <#> resources
      - resource group has conflicting tags
workaround:
  risk: safe
  steps: |
    In install-config.yaml, leave platform.azure.resourceGroupName out, or name a new group. Give the network's group as networkResourceGroupName, and the zone's as baseDomainResourceGroupName.
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/azure/validation.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_azure/ipi/installing-azure-vnet.txt
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/types/azure/platform.go
