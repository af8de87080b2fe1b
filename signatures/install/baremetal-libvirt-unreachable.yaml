# yaml-language-server: $schema=../schema.json
id: baremetal-libvirt-unreachable
title: The installer cannot reach libvirt on the provisioning host
kind: config
component: Installer / openshift-installer
blocks: no
summary: A bare-metal install runs its bootstrap machine as a VM on the provisioning host, and the installer cannot connect to libvirt there.
checks:
  refused:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: could not connect to libvirt
    with: platform.baremetal.libvirtURI
workaround:
  risk: safe
  suggested: true
  steps: |
    On the provisioning host, start libvirt and put the installer's user in its group. Then log in again.
      sudo systemctl enable --now libvirtd
      sudo usermod --append --groups libvirt USER
    If libvirtURI uses SSH, the key must be accepted with no passphrase.
  verify: |
    As that user, virsh connects.
      virsh --connect LIBVIRT_URI list
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-installation-workflow.txt
