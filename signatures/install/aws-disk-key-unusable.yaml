# yaml-language-server: $schema=../schema.json
id: aws-disk-key-unusable
title: AWS cannot encrypt the instances' disks with the KMS key
kind: config
component: Installer / openshift-installer
blocks: no
summary: The instances end as they launch, because their disks cannot be encrypted. The KMS key is disabled or its policy leaves out the installer. It may be the account's default key for EBS, which install-config.yaml never mentions.
checks:
  ended:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - "Client.InternalError: Client error on launch"
      - Client.InvalidKMSKey.InvalidState
    near: $installer-output
    unlessNear: $machine-api
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Take the key from kmsKeyARN in install-config.yaml, or else ask for the region's default.
      aws ec2 get-ebs-default-kms-key-id --region REGION
    Enable the key, and let the identities of the installer and of the Machine API use it and create grants on it.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
