# yaml-language-server: $schema=../schema.json
id: openstack-cloud-not-defined
title: The installer's clouds.yaml has no cloud of that name
kind: config
component: Installer / openshift-installer
blocks: no
summary:
  - The installer looks for the cloud <cloud>, and the first clouds.yaml that it found has none of that name.
  - The first clouds.yaml that the installer found has no cloud of the name that it looks for.
checks:
  absent:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: cloud <cloud> does not exist in clouds.yaml
    near: $installer-output
workaround:
  risk: safe
  suggested: true
  steps: |
    Make platform.openstack.cloud in install-config.yaml match an entry under clouds. The installer tries OS_CLIENT_CONFIG_FILE, the current folder, ~/.config/openstack and /etc/openstack, in that order, so name the file that you mean.
      export OS_CLIENT_CONFIG_FILE=PATH/clouds.yaml
  verify: |
    The entry gives a token.
      openstack --os-cloud CLOUD token issue -c expires
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/gophercloud/utils/v2/openstack/clientconfig/requests.go
  - https://github.com/openshift/installer/blob/7d8f7a893/docs/user/openstack/README.md
