# yaml-language-server: $schema=../schema.json
id: vsphere-vcenter-untrusted
title: The installer's host does not trust vCenter's certificate
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer checks vCenter against the trust store of its own host. It cannot be told to skip that, and additionalTrustBundle does not apply to it.
checks:
  untrusted:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: '/sdk": <tls: failed to verify certificate: |>x509: certificate signed by unknown authority'
    near: $installer-output
workaround:
  risk: safe
  steps: |
    Fetch vCenter's root certificates, check their fingerprints, and add them to the host's trust store.
      curl -kO https://VCENTER/certs/download.zip && unzip download.zip
      sudo cp certs/lin/* /etc/pki/ca-trust/source/anchors
      sudo update-ca-trust extract
  verify: |
    curl connects with no complaint about the certificate.
      curl -I https://VCENTER/sdk
sources:
  - https://github.com/openshift/installer/issues/9809
  - https://github.com/okd-project/okd/issues/1508
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_vsphere/ipi/ipi-vsphere-preparing-to-install.txt
