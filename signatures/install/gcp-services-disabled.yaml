# yaml-language-server: $schema=../schema.json
id: gcp-services-disabled
title: APIs that the install needs are off in the GCP project
kind: config
component: Installer / openshift-installer
blocks: no
summary: The project has not enabled every API that the installer uses. It needs six, and cannot even tell which are off while Service Usage is.
checks:
  disabled:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - the following required services are not enabled in this project
      - unable to fetch enabled services for project. Make sure 'serviceusage.googleapis.com' is enabled
workaround:
  risk: safe
  steps: |
    Enable them all at once.
      gcloud services enable --project PROJECT compute.googleapis.com cloudresourcemanager.googleapis.com dns.googleapis.com iam.googleapis.com iamcredentials.googleapis.com serviceusage.googleapis.com
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/gcp/validation.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_gcp/installing-gcp-account.txt
