# yaml-language-server: $schema=../schema.json
id: openstack-floating-ip-unusable
title: A floating IP given to the installer cannot be used
kind: config
component: Installer / openshift-installer
blocks: no
summary: The floating IPs for the API and for ingress must already exist in the project, and be attached to nothing. The installer does not create them, and an earlier attempt holds them until it is destroyed.
checks:
  unusable:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - "platform.openstack.<apiFloatingIP|ingressFloatingIP>: Not found"
      - "platform.openstack.<apiFloatingIP|ingressFloatingIP>: Invalid value: <_>: Floating IP already in use"
workaround:
  risk: safe
  suggested: true
  steps: |
    See which addresses the project has, and which port holds each. If an earlier attempt holds this one, destroy that attempt. Otherwise create an address, and put it in install-config.yaml and in DNS.
      openstack floating ip list
      openstack floating ip create EXTERNAL_NETWORK
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/openstack/validation/platform.go
  - https://github.com/openshift/installer/blob/7d8f7a893/docs/user/openstack/README.md
