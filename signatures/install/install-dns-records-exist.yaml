# yaml-language-server: $schema=../schema.json
id: install-dns-records-exist
title: DNS already holds records for a cluster of this name
kind: config
component: Installer / openshift-installer
blocks: no
summary: The zone already has records under this cluster's name. They belong to a running cluster, or were left by an attempt that was never destroyed.
checks:
  taken:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text:
      - the zone already has record sets for the domain of the cluster
      - and might be in use by another cluster, please remove it to continue
      - "Tried to create resource record set <...> but it already exists"
    near: $installer-output
workaround:
  risk: disruptive
  steps: |
    Find out whether a cluster answers at that name. If one does, choose another metadata.name.
      curl -k https://api.CLUSTER_DOMAIN:6443/version
    If the records are left over, remove them. Destroying the earlier attempt from its own folder does that, and removes the rest of it too.
      openshift-install destroy cluster --dir OLD_FOLDER
  verify: |
    The installer gets past its checks, and starts to create infrastructure.
      openshift-install create cluster --dir FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/aws/route53.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/azure/validation.go
  - https://github.com/openshift/hive/blob/c02e51732/vendor/github.com/openshift/installer/pkg/asset/installconfig/gcp/validation.go
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
