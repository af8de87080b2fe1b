# yaml-language-server: $schema=../schema.json
id: baremetal-ironic-unreachable
title: The installer cannot reach Ironic on the bootstrap VM
kind: class
component: Bare Metal Hardware Provisioning / ironic
blocks: no
summary: Ironic on the bootstrap VM never answered the installer, so no host was touched. Usually the VM could not download its images, or a proxy or the network keeps the installer from it.
generic: true
checks:
  silent:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - "could not contact Ironic API: timeout reached"
      - error(BaremetalIronicAPITimeout)
workaround:
  risk: safe
  suggested: true
  steps: |
    Log in to the bootstrap VM, and see which service or download has failed.
      sudo systemctl --failed
      sudo podman ps -a
    If Ironic runs, check that the installer's host reaches the VM directly, and list the provisioning and machine networks in its NO_PROXY.
  verify: |
    On a new attempt, the control-plane hosts power on.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/installer/blob/516c1c594/pkg/terraform/diagnose.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
