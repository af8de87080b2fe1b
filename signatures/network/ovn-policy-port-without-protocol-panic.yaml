# yaml-language-server: $schema=../schema.json
id: ovn-policy-port-without-protocol-panic
title: OVN crashes on a MultiNetworkPolicy port that names no protocol
kind: bug
component: Networking / ovn-kubernetes
blocks: yes
summary: A port of a MultiNetworkPolicy has no protocol, and ovnkube-controller panics instead of assuming TCP.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-52480", fixed: 4.17.31}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
  - network-rollout-hung
affects:
  - {operator: network, text: ovnkube-node}
checks:
  panicked:
    log: {namespace: openshift-ovn-kubernetes, pod: ovnkube-node-*}
    text: invalid memory address or nil pointer dereference
    then: ovn.(*gressPolicy).addPortPolicy
  crashing:
    container: {namespace: openshift-ovn-kubernetes, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
  # No source says which 4.18 has the fix, so a match there could not be told from a regression.
  affected:
    cluster: {version: 4.1 to 4.17}
match: (panicked || panicked.ever && crashing) && affected
workaround:
  risk: safe
  suggested: true
  steps: |
    Add protocol: TCP to every port that has none, or update to 4.17.31 or later.
      oc get multi-networkpolicies.k8s.cni.cncf.io -A -o yaml
  verify: |
    The pods stay Running.
      oc get pods -n openshift-ovn-kubernetes
sources:
  - https://github.com/ovn-kubernetes/ovn-kubernetes/commit/66c768f0b
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
