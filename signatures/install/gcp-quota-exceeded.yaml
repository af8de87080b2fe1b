# yaml-language-server: $schema=../schema.json
id: gcp-quota-exceeded
title: A GCP quota stopped the install halfway
kind: config
component: Installer / openshift-installer
blocks: no
summary:
  - The project ran out of its <quota> quota while the installer was creating infrastructure. In several regions, the default quotas of SSD space and CPUs are too small for even one cluster.
  - The project ran out of a quota while the installer was creating infrastructure.
checks:
  limited:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: "Quota '<quota>' exceeded. Limit:"
    near: $installer-output
    unlessNear: $machine-api
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  steps: |
    Compare use and limit, and ask for more or choose another region. Allow for the workers, which come later.
      gcloud compute regions describe REGION
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/hive/blob/c02e51732/pkg/controller/clusterprovision/installlogmonitor_test.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_gcp/installing-gcp-account.txt
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/gcp/InstallFailed_QuotaExceeded.json
