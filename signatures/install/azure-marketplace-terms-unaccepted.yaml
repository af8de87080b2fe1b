# yaml-language-server: $schema=../schema.json
id: azure-marketplace-terms-unaccepted
title: The subscription has not accepted the terms of an Azure Marketplace image
kind: config
component: Installer / openshift-installer
blocks: no
summary: install-config.yaml names a Marketplace image whose terms must be accepted once in each subscription. The installer does not accept them for you.
checks:
  unaccepted:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: the license terms for the marketplace image have not been accepted
workaround:
  risk: safe
  steps: |
    Read the terms and accept them, with the publisher, offer, SKU and version of osImage in install-config.yaml.
      az vm image terms show --urn PUBLISHER:OFFER:SKU:VERSION
      az vm image terms accept --urn PUBLISHER:OFFER:SKU:VERSION
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/azure/validation.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_azure/ipi/installing-azure-customizations.txt
