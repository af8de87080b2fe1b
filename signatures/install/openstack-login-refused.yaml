# yaml-language-server: $schema=../schema.json
id: openstack-login-refused
title: OpenStack refuses the credentials in clouds.yaml
kind: config
component: Installer / openshift-installer
blocks: no
summary: The network client is only the first that logs in, so nothing is wrong with the network. Keystone refused the entry in clouds.yaml.
checks:
  refused:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: "failed to create a network client: Authentication failed"
workaround:
  risk: safe
  suggested: true
  steps: |
    Check the entry's user, password, project and both domain names. The installer cannot ask for a password, so it must be in clouds.yaml or secure.yaml. The log says which file was read.
      grep 'Credentials loaded from file' FOLDER/.openshift_install.log
  verify: |
    The entry gives a token, without asking for anything.
      openstack --os-cloud CLOUD token issue -c expires
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/openstack/validation/cloudinfo.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/openstack/session.go
