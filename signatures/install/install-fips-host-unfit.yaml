# yaml-language-server: $schema=../schema.json
id: install-fips-host-unfit
title: A FIPS cluster cannot be installed from this host or binary
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer makes the cluster's first keys, so a FIPS cluster needs both the FIPS build of the installer and a RHEL 9 host that is itself in FIPS mode.
checks:
  refused:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: target cluster is in FIPS mode, <enable FIPS mode on the host|use the FIPS-capable installer binary|operation requires a Linux client>
workaround:
  risk: safe
  steps: |
    On a RHEL 9 host that runs in FIPS mode, extract the FIPS build and use it for every command of the install.
      oc adm release extract --registry-config PULL_SECRET_FILE --command=openshift-install-fips RELEASE_IMAGE
  verify: |
    The host prints 1, and the installer accepts the configuration.
      cat /proc/sys/crypto/fips_enabled
      ./openshift-install-fips create manifests --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/hostcrypt/hostcrypt.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/hostcrypt/static.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/hostcrypt/dynamic.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/overview/installing-fips.txt
