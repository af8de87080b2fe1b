# yaml-language-server: $schema=../schema.json
id: ovn-gateways-on-two-interfaces
title: A node's IPv4 and IPv6 default routes use different interfaces
kind: config
component: Networking / ovn-kubernetes
blocks: yes
summary: In a dual-stack cluster, OVN-Kubernetes needs both default routes on one interface. On this node they differ, so its network pod cannot start.
explains: [network-rollout-hung]
checks:
  fatal:
    log: {namespace: openshift-ovn-kubernetes, pod: "ovnkube-node-*"}
    text: "multiple gateway interfaces detected:"
    within: 15m
workaround:
  risk: disruptive
  steps: |
    Change the node's network so that both families take their default gateway through the same interface. Look for router advertisements on the second one.
      ip route show default; ip -6 route show default
  verify: |
    The node's ovnkube-node pod is ready.
      oc get pods -n openshift-ovn-kubernetes -o wide
sources:
  - https://github.com/ovn-kubernetes/ovn-kubernetes/blob/8871cd9ce/go-controller/pkg/node/helper_linux.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/ovn_kubernetes_network_provider/about-ovn-kubernetes.txt
