# yaml-language-server: $schema=../schema.json
id: baremetal-bridge-missing
title: The provisioning host lacks a bridge that the bootstrap VM needs
kind: config
component: Installer / openshift-installer
blocks: no
summary:
  - The bootstrap VM attaches to a bridge named <bridge> on the provisioning host, which libvirt does not see as active. The installer does not create it.
  - The bootstrap VM attaches to a bridge on the provisioning host, which libvirt does not see as active. The installer does not create it.
checks:
  absent:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: could not find interface "<bridge>", valid interfaces are
workaround:
  risk: disruptive
  steps: |
    Create the bridge, with the host's interface on that network as its port. Work from the host's console, since this can cut an SSH session. If a bridge exists under another name, give that as externalBridge or provisioningBridge in install-config.yaml.
  verify: |
    The bridge is listed as active.
      sudo virsh iface-list
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/types/baremetal/validation/libvirt.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/types/baremetal/validation/platform.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-installation-workflow.txt
