# yaml-language-server: $schema=../schema.json
id: aws-subnets-unpaired
title: The given AWS subnets do not pair up by zone
kind: config
component: Installer / openshift-installer
blocks: no
summary: In an existing VPC, each zone takes one private subnet and, for a public cluster, one public subnet. The installer calls a subnet public only if it routes to an internet gateway, whatever its name.
checks:
  unpaired:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - No public subnet provided for <zone|zones>
      - <private|public> subnet subnet-<_> is also in zone
workaround:
  risk: safe
  suggested: true
  steps: |
    See each subnet's zone and routes.
      aws ec2 describe-route-tables --filters Name=vpc-id,Values=VPC
    In install-config.yaml, list one private and one public subnet for each zone. A cluster that has only private subnets needs publish set to Internal.
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/aws/validation.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/aws/subnet.go
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_aws/ipi/installing-aws-vpc.txt
