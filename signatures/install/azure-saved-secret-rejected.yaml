# yaml-language-server: $schema=../schema.json
id: azure-saved-secret-rejected
title: Azure refuses the secret that the installer has saved
kind: config
component: Installer / openshift-installer
blocks: no
summary: The service principal's secret is wrong or has expired. The installer takes it from ~/.azure/osServicePrincipal.json, saved by an earlier run, so az login changes nothing.
checks:
  rejected:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: ["AADSTS7000215: Invalid client secret", "AADSTS7000222: The provided client secret keys"]
    near: [failed to <generate|load> asset, osServicePrincipal.json]
workaround:
  risk: safe
  steps: |
    Move the saved file away, so that the installer asks again. Give it the secret's value, and not its ID.
      mv ~/.azure/osServicePrincipal.json ~/.azure/osServicePrincipal.json.old
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/installer/pull/2238
  - https://github.com/Azure/OpenShift/issues/295
  - https://github.com/microsoft/openshift-container-platform/issues/193
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_azure/ipi/installing-azure-customizations.txt
