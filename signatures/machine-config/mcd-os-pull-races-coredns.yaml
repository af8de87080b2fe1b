# yaml-language-server: $schema=../schema.json
id: mcd-os-pull-races-coredns
title: A node pulls its new operating system while its own DNS server restarts
kind: bug
component: Machine Config Operator
blocks: yes
summary:
  - The update restarted the CoreDNS static pod of <all node> just as rpm-ostree looked up the registry.
  - The update restarted a node's CoreDNS static pod just as rpm-ostree looked up the registry.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-43406", fixed: 4.20.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-59899", fixed: 4.19.9}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60034", fixed: 4.18.23}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60239", fixed: 4.17.38}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60621", fixed: 4.16.47}
explains:
  - {id: mcd-os-update-failed, same: node}
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, failed to update OS]}
checks:
  refused:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: failed to update OS to
    with: ['dial tcp: lookup', connection refused]
    near: [vSphere, bare metal, baremetal, OpenStack, Nutanix, coredns]
  # Only these platforms run CoreDNS on each node.
  local:
    cluster: {platform: [VSphere, BareMetal, OpenStack, Nutanix]}
  affected:
    cluster: {version: [4.16.0 to 4.16.46, 4.17.0 to 4.17.37, 4.18.0 to 4.18.22, 4.19.0 to 4.19.8]}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    See that the node resolves the registry's name again. If it does not, its DNS has another fault.
      oc debug node/<node> -- chroot /host getent hosts REGISTRY
    Then point the update at 4.16.47, 4.17.38, 4.18.23, 4.19.9, 4.20.0 or later, where the daemon retries the pull.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    Every pool shows DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/commit/5751b11ec
  - https://github.com/openshift/machine-config-operator/blob/cbd3b1f2d/pkg/daemon/update.go
  - https://github.com/openshift/oc/tree/6b8e30c5/pkg/cli/admin/upgrade/status/examples
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
