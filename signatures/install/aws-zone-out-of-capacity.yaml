# yaml-language-server: $schema=../schema.json
id: aws-zone-out-of-capacity
title: AWS has no room for the install's instances in a zone
kind: config
component: Installer / openshift-installer
blocks: no
summary: AWS could not supply the instance type in one availability zone. That is a shortage at AWS, and no quota of the account. Older installers show it only as a timeout.
checks:
  short:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - InsufficientInstanceCapacity
      - "Error launching source instance: timeout while waiting for state to become 'success'"
      - "to become ready: timeout while waiting for state to become 'running' (last state: 'pending'"
    near: $installer-output
    unlessNear: $machine-api
    # A request that is tried again is logged without these.
    with: <Error:|failed to generate asset>
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  steps: |
    In install-config.yaml, choose other zones or another instance type for the pool. The same settings may also work later.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/installer/blob/1c0067f3e/docs/user/aws/create-infrastructure-errors.md
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/aws/InstallFailed_AWS_Capacity.json
