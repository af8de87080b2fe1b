# yaml-language-server: $schema=../schema.json
id: aws-api-throttled
title: AWS throttled the installer's requests
kind: config
component: Installer / openshift-installer
blocks: no
summary: The account made too many AWS requests at once, often from other installs. A hosted zone that never becomes INSYNC is usually the same trouble.
checks:
  throttled:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - "Throttling: Rate exceeded"
      - "creation: timeout while waiting for state to become 'INSYNC'"
    near: $installer-output
    unlessNear: $machine-api
    # A request that is tried again is logged without these.
    with: <Error:|failed to generate asset>
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Wait until other installs and clean-up jobs in the account have ended. If it was the policy simulation that was throttled, setting credentialsMode in install-config.yaml skips it.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/platformpermscheck.go
