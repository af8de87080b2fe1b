# yaml-language-server: $schema=../schema.json
id: aws-bootstrap-role-undeletable
title: Something attached a policy to the bootstrap machine's role
kind: config
component: Installer / openshift-installer
blocks: no
summary: Bootstrapping is over, but the installer cannot delete the bootstrap machine's IAM role. Something else in the account attaches policies to new roles.
checks:
  attached:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: "-bootstrap-role): DeleteConflict: Cannot delete entity, must detach all policies first"
workaround:
  risk: safe
  suggested: true
  steps: |
    Detach the added policies, and exempt the cluster's roles from whatever attaches them. Then finish the install.
      aws iam list-attached-role-policies --role-name ROLE
      aws iam detach-role-policy --role-name ROLE --policy-arn POLICY
      openshift-install destroy bootstrap --dir FOLDER
  verify: |
    The install ends.
      openshift-install wait-for install-complete --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/hive/blob/c02e51732/pkg/controller/clusterprovision/installlogmonitor_test.go
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/aws/InstallFailed_RoleDeletionFailed.json
