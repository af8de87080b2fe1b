# yaml-language-server: $schema=../schema.json
id: install-api-name-unresolved
title: The installer's host cannot resolve the cluster's API name
kind: config
component: Installer / openshift-installer
blocks: no
summary:
  - The installer gave up because its own host cannot resolve api.<domain>. The cluster may be coming up all the same.
  - The installer gave up because its own host cannot resolve the API's name. The cluster may be coming up all the same.
checks:
  unresolved:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    # A new record takes a while to spread, so only the last word counts.
    text: "dial tcp: lookup api.<domain> on <...> no such host"
    with: <Bootstrap failed to complete|Attempted to gather ClusterOperator status|failed waiting for Kubernetes API>
workaround:
  risk: safe
  suggested: true
  steps: |
    On the installer's host, follow the name down from the root.
      dig +trace api.CLUSTER_DOMAIN
    On a cloud, the base domain must be delegated to the public zone, and a private cluster's name resolves only inside its network. Elsewhere, create the record yourself. Then go on waiting, with no need to start again.
      openshift-install wait-for bootstrap-complete --dir FOLDER
  verify: |
    The API answers under its name.
      curl -k https://api.CLUSTER_DOMAIN:6443/version
sources:
  - https://github.com/openshift/installer/issues/4968
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
