# yaml-language-server: $schema=../schema.json
id: egress-ip-unassignable
title: No node can hold an egress IP
kind: config
component: Networking / ovn-kubernetes
blocks: no
summary:
  - The EgressIP <egress> is on no node. A node can hold an address only if it is labelled for that, is reachable, and has a network that contains the address.
  - An egress IP is on no node. A node can hold an address only if it is labelled for that, is reachable, and has a network that contains the address.
checks:
  unassigned:
    event: {namespace: default, reason: NoMatchingNodeFound}
    text:
      - "which can host any of the egress IPs: <...> for object EgressIP: <egress>"
      - "no assignable nodes for EgressIP: <egress>, please tag at least one node"
    count: 3
    within: 15m
workaround:
  risk: safe
  suggested: true
  steps: |
    Label a node whose network contains the address, or choose an address from a labelled node's network.
      oc label node NODE k8s.ovn.org/egress-assignable=""
  verify: |
    The address shows an assigned node.
      oc get egressip
sources:
  - https://github.com/ovn-kubernetes/ovn-kubernetes/blob/8871cd9ce/go-controller/pkg/clustermanager/egressip_controller.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/ovn_kubernetes_network_provider/configuring-egress-ips-ovn.txt
