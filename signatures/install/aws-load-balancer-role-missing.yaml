# yaml-language-server: $schema=../schema.json
id: aws-load-balancer-role-missing
title: The AWS account has never had a load balancer
kind: config
component: Installer / openshift-installer
blocks: no
summary: AWS creates a service-linked role with an account's first load balancer, and the installer's identity may not create it. The role is needed only once for each account.
checks:
  denied:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: iam:CreateServiceLinkedRole
    with: [AccessDenied, <Load Balancer|elasticloadbalancing.amazonaws.com>]
    near: $installer-output
    unlessNear: $machine-api
workaround:
  risk: disruptive
  suggested: true
  steps: |
    As an administrator of the account, create the role.
      aws iam create-service-linked-role --aws-service-name elasticloadbalancing.amazonaws.com
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The role exists.
      aws iam get-role --role-name AWSServiceRoleForElasticLoadBalancing
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/hive/blob/c02e51732/pkg/controller/clusterprovision/installlogmonitor_test.go
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/aws/InstallFailed_CreateServiceLinkedRole.json
