# yaml-language-server: $schema=../schema.json
id: aws-account-limit-reached
title: An AWS limit stopped the install halfway
kind: config
component: Installer / openshift-installer
blocks: no
summary: The account ran into an AWS limit while the installer was creating infrastructure. A cluster takes a VPC, S3 buckets, three load balancers, and a NAT gateway and an elastic IP in every zone. Failed attempts keep theirs until they are destroyed.
explains: [machine-cloud-quota]
checks:
  limited:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - VpcLimitExceeded
      - NatGatewayLimitExceeded
      - AddressLimitExceeded
      - VcpuLimitExceeded
      - "VolumeLimitExceeded: You have exceeded your maximum"
      - TooManyBuckets
      - TooManyLoadBalancers
      - TooManyHostedZones
    near: $installer-output
    unlessNear: $machine-api
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  steps: |
    Have AWS raise the limit that the error names, or free what earlier clusters left behind. The default of five elastic IPs is too few for a region with six zones, such as us-east-1.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/installer/blob/a63e50e96/docs/user/aws/limits.md
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/aws/InstallFailed_QuotaExceeded.json
