# yaml-language-server: $schema=../schema.json
id: openstack-vip-in-allocation-pool
title: A virtual IP lies in the range that OpenStack hands out
kind: config
component: Installer / openshift-installer
blocks: no
summary: The virtual IPs for the API and for ingress must be in the machines' subnet but outside its allocation pool, or Neutron could give them to another port.
checks:
  pooled:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: can not fall in a MachineNetwork allocation pool
workaround:
  risk: safe
  suggested: true
  steps: |
    See the subnet's pools. Set apiVIPs and ingressVIPs in install-config.yaml to free addresses outside them, or narrow the pools.
      openstack subnet show SUBNET -c cidr -c allocation_pools
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/openstack/validation/platform.go
