# yaml-language-server: $schema=../schema.json
id: ovn-interface-mtu-too-small
title: A node's interface has too small an MTU for the pod network
kind: config
component: Networking / ovn-kubernetes
blocks: yes
summary:
  - A node's interface has an MTU of <have>, and the pod network with its tunnel headers needs <need>. The cluster's MTU was fixed at install, and does not follow the nodes.
  - A node's interface has too small an MTU for the pod network with its tunnel headers.
explains: [network-rollout-hung]
checks:
  small:
    log: {namespace: openshift-ovn-kubernetes, pod: "ovnkube-node-*"}
    text: MTU (<#have>) of network interface <_> is too small for specified overlay MTU (<#need>)
    within: 15m
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Give the node's interface the MTU of the other nodes, by DHCP or in its NetworkManager profile, and reboot it. If its network cannot carry that, lower the cluster's MTU by the documented migration.
      oc get network.config cluster -o jsonpath='{.status.clusterNetworkMTU}'
  verify: |
    The node's ovnkube-node pod is ready.
      oc get pods -n openshift-ovn-kubernetes -o wide
sources:
  - https://github.com/ovn-kubernetes/ovn-kubernetes/blob/8871cd9ce/go-controller/pkg/node/default_node_network_controller.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/advanced_networking/changing-cluster-network-mtu.txt
