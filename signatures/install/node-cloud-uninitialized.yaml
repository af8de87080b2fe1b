# yaml-language-server: $schema=../schema.json
id: node-cloud-uninitialized
title: The cloud controller has not recognised a new node
kind: class
component: Cloud Compute / Cloud Controller Manager
blocks: depends
summary:
  - The cloud controller has not matched <all tainted.name> to an instance. Until it does, a taint keeps ordinary pods off the node.
  - The cloud controller has not matched a node to an instance. Until it does, a taint keeps ordinary pods off the node.
generic: true
checks:
  tainted:
    object: {kind: Node, field: spec.taints}
    text: node.cloudprovider.kubernetes.io/uninitialized
    for: 20m
    pasted: false
workaround:
  risk: safe
  suggested: true
  steps: |
    Read what the controller says about the node.
      oc get pods -n openshift-cloud-controller-manager
      oc logs -n openshift-cloud-controller-manager POD
    On vSphere it looks the VM up by name, so another VM of that name in the datacenter stops it, as does a refused login. Remove the taint by hand only from a physical machine, which has no VM to find.
  verify: |
    Every node has a provider ID, and the taint is gone.
      oc get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID,TAINTS:.spec.taints
sources:
  - https://github.com/red-hat-storage/ocs-ci/pull/14592
  - https://github.com/openshift/openshift-docs/pull/117713
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_vsphere/installing-vsphere-post-installation-configuration.txt
