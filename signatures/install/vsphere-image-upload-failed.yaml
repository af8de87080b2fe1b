# yaml-language-server: $schema=../schema.json
id: vsphere-image-upload-failed
title: The installer cannot upload the boot image to an ESXi host
kind: config
component: Installer / openshift-installer
blocks: no
summary:
  - The boot image goes from the installer straight to the ESXi host <host>, and not through vCenter. That connection failed.
  - The boot image goes from the installer straight to an ESXi host, and not through vCenter. That connection failed.
checks:
  upload:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: 'failed to upload: Post "https://<host>/nfc/'
workaround:
  risk: disruptive
  steps: |
    Let the installer's host resolve every ESXi host of the cluster, and reach it on port 443. For an x509 error, add the hosts' CA to its trust store, since it may differ from vCenter's.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    curl connects to each host with no complaint.
      curl -I https://ESXI_HOST/
sources:
  - https://github.com/openshift/installer/issues/4951
  - https://github.com/openshift/installer/issues/6005
  - https://github.com/okd-project/okd/issues/1895
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_vsphere/ipi/installing-vsphere-installer-provisioned.txt
