# yaml-language-server: $schema=../schema.json
id: ovn-node-subnets-exhausted
title: The pod network has no subnet left for a new node
kind: config
component: Networking / ovn-kubernetes
blocks: no
summary: Each node takes one subnet of the cluster network, sized by hostPrefix, and all are taken. A further node joins but never gets a pod network.
checks:
  full:
    log: {namespace: openshift-ovn-kubernetes, pod: ["ovnkube-control-plane-*", "ovnkube-master-*"]}
    text: "error allocating network for node <...>: no subnets available"
workaround:
  risk: disruptive
  steps: |
    Delete nodes that no longer exist, or widen the cluster network by shortening its mask. The network's address and hostPrefix cannot change. The rollout takes up to half an hour.
      oc patch network.config cluster --type=merge -p '{"spec":{"clusterNetwork":[{"cidr":"NETWORK/SHORTER_MASK","hostPrefix":SAME_PREFIX}]}}'
  verify: |
    The new node is Ready.
      oc get nodes
sources:
  - https://github.com/ovn-kubernetes/ovn-kubernetes/blob/8871cd9ce/go-controller/pkg/clustermanager/node/node_allocator.go
  - https://github.com/ovn-kubernetes/ovn-kubernetes/blob/8871cd9ce/go-controller/pkg/clustermanager/node/subnet_allocator.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/configuring_network_settings/configuring-cluster-network-range.txt
