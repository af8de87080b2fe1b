# yaml-language-server: $schema=../schema.json
id: ovn-transit-subnet-ignored
title: OVN's node pods ignore a custom transit switch subnet
kind: bug
component: Networking / ovn-kubernetes
blocks: yes
summary: The cluster moved the transit switch subnet, but ovnkube-node is not told. It finds that the default, 100.88.0.0/16, overlaps another network, and exits.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-43740", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-44415", branch: "4.17"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-45593", branch: "4.16"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-45890", branch: "4.15"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-47320", branch: "4.14"}
explains:
  - {id: platform-pod-crash-loop, same: pod}
  - network-rollout-hung
affects:
  - {operator: network, text: ovnkube-node}
checks:
  fatal:
    log: {namespace: openshift-ovn-kubernetes, pod: ovnkube-node-*}
    text: transit switch subnet "100.88.0.0/16"
    with: [illegal network configuration, overlaps]
    near: internalTransitSwitchSubnet
  # Without this setting, the overlap is real.
  moved:
    object: {kind: Network, name: cluster}
    where: object.spec.defaultNetwork.ovnKubernetesConfig.ipv4.internalTransitSwitchSubnet != "100.88.0.0/16"
    supporting: true
  crashing:
    container: {namespace: openshift-ovn-kubernetes, waiting: CrashLoopBackOff}
    shares: fatal.pod
    supporting: true
match: (fatal || fatal.ever && crashing) && moved
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to the latest release of your minor version, or to 4.18.1 or later.
  verify: |
    The pods stay Running.
      oc get pods -n openshift-ovn-kubernetes
sources:
  - https://github.com/openshift/cluster-network-operator/commit/128bc71af
  - https://github.com/ovn-kubernetes/ovn-kubernetes/blob/c004001ec/go-controller/pkg/config/utils.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
