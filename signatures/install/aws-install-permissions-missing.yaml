# yaml-language-server: $schema=../schema.json
id: aws-install-permissions-missing
title: The installer's AWS identity lacks permissions
kind: config
component: Installer / openshift-installer
blocks: no
summary: AWS, or its policy simulator, denies the installer an action that it needs. When the simulator does, the warnings before the error name each action.
checks:
  simulated:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - current credentials insufficient for performing cluster installation
      - AWS credentials cannot be used to either create new creds or use as-is
  refused:
    log: {pod: "*-provision-*", container: installer}
    text: "UnauthorizedOperation: You are not authorized to perform this operation"
    near: $installer-output
    unless: [service control policy, will skip checking]
    unlessThen: for the Kubernetes API at
match: any
workaround:
  risk: safe
  suggested: true
  steps: |
    List the denied actions, and grant them to the user or role that the installer runs as.
      grep 'Action not allowed with tested creds' FOLDER/.openshift_install.log
    If that identity has them and only the simulation fails, set credentialsMode in install-config.yaml. The installer then skips the simulation.
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/aws/permissions.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/platformpermscheck.go
  - https://github.com/openshift/cloud-credential-operator/blob/b187feee6/pkg/aws/utils.go
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
