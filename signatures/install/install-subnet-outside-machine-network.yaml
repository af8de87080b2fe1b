# yaml-language-server: $schema=../schema.json
id: install-subnet-outside-machine-network
title: An existing subnet lies outside the install's machine network
kind: config
component: Installer / openshift-installer
blocks: no
summary: The subnets given to the installer must lie inside networking.machineNetwork. That is 10.0.0.0/16 unless set, and is not taken from the subnets.
checks:
  outside:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: is outside of the specified machine networks
workaround:
  risk: safe
  suggested: true
  steps: |
    In install-config.yaml, set networking.machineNetwork to the range of the VPC or virtual network, or list each subnet's range there. Keep it apart from clusterNetwork and serviceNetwork.
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/aws/validation.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/azure/validation.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/gcp/validation.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/types/defaults/installconfig.go
