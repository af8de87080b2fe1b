# yaml-language-server: $schema=../schema.json
id: ovn-default-route-missing
title: A node lacks the default route that OVN-Kubernetes needs
kind: config
component: Networking / ovn-kubernetes
blocks: yes
summary: OVN-Kubernetes finds a node's uplink by its default route, and needs one for each IP family of the cluster, even with no way to the internet. This node lacks one.
explains: [network-rollout-hung]
checks:
  pod:
    log: {namespace: openshift-ovn-kubernetes, pod: "ovnkube-node-*"}
    text: failed to get default gateway interface
    near: [ovnkube, ovnkube.go]
    within: 15m
  bridge:
    journal: {unit: ovs-configuration}
    text: "ERROR: Unable to find default gateway interface"
    within: 15m
    count: 2
match: any
workaround:
  risk: disruptive
  steps: |
    Give the node a default gateway for each family, by DHCP, by router advertisements or in its NetworkManager profile. Then reboot it.
      ip route show default; ip -6 route show default
  verify: |
    The node's ovnkube-node pod is ready.
      oc get pods -n openshift-ovn-kubernetes -o wide
sources:
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/ovn_kubernetes_network_provider/about-ovn-kubernetes.txt
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/templates/common/_base/files/configure-ovs-network.yaml
