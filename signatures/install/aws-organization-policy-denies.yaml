# yaml-language-server: $schema=../schema.json
id: aws-organization-policy-denies
title: An AWS organization's policy forbids part of the install
kind: config
component: Installer / openshift-installer
blocks: no
summary: A service control policy of the AWS organization denies an action of the installer. No permission granted inside the account overrides that, not even an administrator's.
checks:
  denied:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: with an explicit deny in a service control policy
    near: $installer-output
    unlessNear: $machine-api
    unless: will skip checking
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Give the action and the resource in the message to whoever manages the organization, and have them exempt this account or role. If the policy limits regions, install in one that it allows.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
