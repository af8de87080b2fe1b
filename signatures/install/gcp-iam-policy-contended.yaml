# yaml-language-server: $schema=../schema.json
id: gcp-iam-policy-contended
title: Other changes to the GCP project's IAM policy crowded out the installer's
kind: config
component: Installer / openshift-installer
blocks: no
summary: A project has one IAM policy, which each change rewrites whole. Others kept changing it until the installer stopped trying. Its permissions are not at fault.
checks:
  contended:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - error(GCPTooManyIAMUpdatesInFlight)
      - "Error applying IAM policy to project <_>: Too many conflicts"
    near: $installer-output
    unlessNear: $machine-api
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Wait until no other cluster is being installed or destroyed in the project, or give this one a project of its own.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/installer/blob/516c1c594/pkg/terraform/diagnose.go
  - https://github.com/openshift/installer/blob/17be09f2f/pkg/terraform/diagnose_test.go
