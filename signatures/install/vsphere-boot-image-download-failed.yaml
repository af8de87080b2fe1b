# yaml-language-server: $schema=../schema.json
id: vsphere-boot-image-download-failed
title: The installer's host cannot download the boot image
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer fetches the machines' operating system image from the internet itself. Despite the word "cached", that download failed, and mirror registry settings do not apply to it.
checks:
  failed:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: 'failed to use cached vsphere image: Get "https://'
workaround:
  risk: safe
  suggested: true
  steps: |
    Let the installer's host reach the address in the message. For an x509 error, add the CA of the proxy in between to the host's trust store.
    Without internet access, copy the image to a web server of your own, and give its URL as platform.vsphere.clusterOSImage. This prints where the image is.
      openshift-install coreos print-stream-json
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/installer/issues/7295
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_vsphere/ipi/installing-restricted-networks-installer-provisioned-vsphere.txt
