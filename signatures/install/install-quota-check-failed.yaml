# yaml-language-server: $schema=../schema.json
id: install-quota-check-failed
title: The installer found too little quota, and created nothing
kind: config
component: Installer / openshift-installer
blocks: no
summary:
  - The account's quota <quota> is too small for this cluster. The installer checks before it creates anything, so there is nothing to clean up.
  - A quota of the account is too small for this cluster. The installer checks before it creates anything, so there is nothing to clean up.
checks:
  short:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: "error(MissingQuota): <quota> is not available"
workaround:
  risk: safe
  steps: |
    If the message says "remaining quota", other resources use the rest: free them, or have the quota raised. If it says "the limit", the cluster alone needs more than the account may have, so only a higher quota or a smaller cluster helps. Allow for the bootstrap machine, which exists only during the install.
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/installer/blob/143dda38f/pkg/asset/quota/quota.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/quota/quota.go
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/aws/InstallFailed_QuotaExceeded.json
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/gcp/InstallFailed_QuotaExceeded.json
