# yaml-language-server: $schema=../schema.json
id: azure-quota-exceeded
title: An Azure quota stopped the install halfway
kind: config
component: Installer / openshift-installer
blocks: no
summary: The subscription has too few cores or public addresses left in the region. The installer does not check Azure's quotas beforehand, so part of the cluster exists and counts against them.
checks:
  limited:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - error(AzureQuotaLimitExceeded)
      - as it results in exceeding approved <...> Cores quota
      - PublicIPCountLimitReached
    near: $installer-output
    unlessNear: $machine-api
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  steps: |
    See what is in use, and ask Azure for more. Cores are limited both for the region and for each family of VM, and the workers, which come later, need theirs too.
      az vm list-usage --location REGION --output table
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/installer/blob/516c1c594/pkg/terraform/diagnose.go
  - https://github.com/openshift/installer/blob/143dda38f/pkg/asset/quota/quota.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_azure/installing-azure-account.txt
