# yaml-language-server: $schema=../schema.json
id: vsphere-install-privileges-missing
title: The installer's vCenter account lacks privileges
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer checks privileges on each vCenter object separately, and the account lacks some on the object that the message names. A role on a parent counts only if it propagates.
checks:
  lacking:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: privileges missing for <vSphere|Pre-existing Virtual Machine Folder>
workaround:
  risk: safe
  steps: |
    In vCenter, give the account a role with the listed privileges on that object. The documentation's table of required roles says where a role must propagate to children.
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/vsphere/permissions.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_vsphere/ipi/ipi-vsphere-installation-reqs.txt
