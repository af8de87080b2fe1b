# yaml-language-server: $schema=../schema.json
id: install-credentials-need-manual-mode
title: The installer's cloud identity cannot be handed on to the cluster
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer runs as an identity with no key or secret that the cluster could keep, such as a VM's attached account or a user's login. That works only with credentials made by hand.
checks:
  refused:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - environmental authentication is only supported with Manual credentials mode
      - Manual credentials mode needs to be enabled to use environmental authentication
      - authentication with client certificates or managed identity is only supported in manual credentials mode
workaround:
  risk: safe
  steps: |
    Set credentialsMode to Manual in install-config.yaml, and supply each component's credentials before creating the cluster. This lists the ones that the release needs.
      oc adm release extract --credentials-requests --from RELEASE_IMAGE --to requests
    Or run the installer with a service account's key file on GCP, or a service principal's secret on Azure.
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/gcp/validation.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/platformcredscheck.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_gcp/installing-gcp-account.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_gcp/installing-gcp-customizations.txt
