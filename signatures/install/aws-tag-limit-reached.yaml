# yaml-language-server: $schema=../schema.json
id: aws-tag-limit-reached
title: A shared AWS subnet or role has no room for the cluster's tag
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer adds a tag to each existing subnet and role that it uses, and AWS allows 50. Clusters that were never destroyed leave theirs behind.
checks:
  full:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - "could not add tags to subnets: TagLimitExceeded"
      - "instance role: LimitExceeded: The number of tags has reached the maximum limit"
workaround:
  risk: safe
  steps: |
    Remove tags that are no longer needed from the subnet or role, such as kubernetes.io/cluster/NAME for clusters that are gone. Change any automation that keeps adding tags. Then install again.
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/aws/InstallFailed_AWSIAMRoleTagLimitExceeded.json
