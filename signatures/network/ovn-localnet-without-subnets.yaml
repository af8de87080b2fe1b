# yaml-language-server: $schema=../schema.json
id: ovn-localnet-without-subnets
title: OVN's control plane cannot start with a localnet network that has no subnets
kind: bug
component: Networking / ovn-kubernetes
blocks: yes
summary: A NetworkAttachmentDefinition of the localnet topology has no subnets, as is usual for virtual machines, and ovnkube-cluster-manager exits on it.
affected: 4.17.0 to 4.17.6
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-44195", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-43454", fixed: 4.17.7}
explains:
  - {id: platform-pod-crash-loop, same: pod}
  - network-rollout-hung
affects:
  - {operator: network, text: ovnkube-control-plane}
checks:
  fatal:
    log: {namespace: openshift-ovn-kubernetes, pod: ovnkube-control-plane-*}
    text: no cluster network controller to manage topology
    # Later releases log the same words while they run, and are not harmed.
    with: failed to sync network
  crashing:
    container: {namespace: openshift-ovn-kubernetes, waiting: CrashLoopBackOff}
    shares: fatal.pod
    supporting: true
match: fatal || fatal.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.17.7, 4.18.1 or later.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    The pods stay Running.
      oc get pods -n openshift-ovn-kubernetes
sources:
  - https://github.com/ovn-kubernetes/ovn-kubernetes/commit/a5ac6a334
  - https://github.com/ovn-kubernetes/ovn-kubernetes/blob/a5ac6a334/go-controller/pkg/network-attach-def-controller/network_attach_def_controller.go
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.17.6-OVNLocalnetWithNoSubnets.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
