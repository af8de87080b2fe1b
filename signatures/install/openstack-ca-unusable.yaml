# yaml-language-server: $schema=../schema.json
id: openstack-ca-unusable
title: The installer has no usable CA for OpenStack's endpoints
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer cannot verify OpenStack's API. The cacert key in clouds.yaml is missing, or names a file that the installer cannot read as certificates.
checks:
  unusable:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - "failed to create a network client: Error parsing CA Cert from"
      - "failed to create a network client: <...> x509: certificate signed by unknown authority"
workaround:
  risk: safe
  steps: |
    In the cloud's entry in clouds.yaml, set cacert to the absolute path of the CA's PEM file, which must be readable without root. Add the CA to the host's trust store too.
      sudo cp ca.crt.pem /etc/pki/ca-trust/source/anchors/
      sudo update-ca-trust extract
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/openstack/validation/cloudinfo.go
  - https://github.com/openshift/installer/blob/7d8f7a893/docs/user/openstack/README.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_openstack/installing-openstack-installer-custom.txt
