# yaml-language-server: $schema=../schema.json
id: network-change-refused
title: The network operator refuses a change to its configuration
kind: config
component: Networking / cluster-network-operator
blocks: yes
summary: A setting was edited that a running network cannot take. The operator keeps the old network, and applies nothing else, updates included, until the edit is undone.
checks:
  refused:
    condition: {operator: network, is: Degraded=True}
    text: "Not applying unsafe configuration change:"
workaround:
  risk: safe
  steps: |
    See what is in force, and put the named setting back to that. The MTU can be changed afterwards by the documented migration.
      oc get network.config cluster -o jsonpath='{.status}'
      oc edit network.operator.openshift.io cluster
    The address ranges and the network type are copied from network.config, so undo those there.
  verify: |
    The operator shows DEGRADED False.
      oc get co network
sources:
  - https://github.com/openshift/cluster-network-operator/blob/2a6a57fef/pkg/controller/operconfig/operconfig_controller.go
  - https://github.com/openshift/cluster-network-operator/blob/2a6a57fef/pkg/network/ovn_kubernetes.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/advanced_networking/changing-cluster-network-mtu.txt
