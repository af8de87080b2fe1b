# yaml-language-server: $schema=../schema.json
id: control-plane-node-without-machine
title: A control-plane node has no Machine
kind: config
component: Cloud Compute / ControlPlaneMachineSet
blocks: yes
summary: A control-plane node belongs to no Machine of the ControlPlaneMachineSet. It was added by hand, or outlived its Machine. The set changes nothing while that is so.
checks:
  unmanaged:
    condition: {operator: control-plane-machine-set, is: Degraded=True}
    text: Found <#> unmanaged node(s)
    near: [control-plane-machine-set, ControlPlaneMachineSet, UnmanagedNodes]
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Find the node that no Machine names.
      oc get nodes -l node-role.kubernetes.io/master
      oc get machines.machine.openshift.io -n openshift-machine-api -l machine.openshift.io/cluster-api-machine-role=master -o wide
    If its instance is gone, and etcd no longer lists it as a member, delete the node. If it is in use, give it a Machine with its provider ID.
  verify: |
    The operator shows DEGRADED False.
      oc get co control-plane-machine-set
sources:
  - https://github.com/openshift/cluster-control-plane-machine-set-operator/blob/85f92f791/pkg/controllers/controlplanemachineset/controller.go
