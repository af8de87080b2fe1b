# yaml-language-server: $schema=../schema.json
id: control-plane-replacement-failed
title: A new control-plane machine failed, and the rollout has stopped
kind: class
component: Cloud Compute / ControlPlaneMachineSet
blocks: yes
summary: The machine that was to replace a control-plane machine could not be created. The old one still serves, and the set does not try again while the failed one exists.
generic: true
symptomOf: [machine-cloud-quota, machine-aws-resource-unmatched, machine-vsphere-template-unusable]
checks:
  failed:
    condition: {operator: control-plane-machine-set, is: Degraded=True}
    text: Observed <#> replacement machine(s) in error state
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Read the Failed machine's errorMessage, and mend the set's template or the cloud. Then delete that machine only, after checking that it has no node.
      oc get machines.machine.openshift.io -n openshift-machine-api -l machine.openshift.io/cluster-api-machine-role=master -o wide
      oc edit controlplanemachineset -n openshift-machine-api cluster
      oc delete machines.machine.openshift.io -n openshift-machine-api FAILED_MACHINE
  verify: |
    The operator shows DEGRADED False.
      oc get co control-plane-machine-set
sources:
  - https://github.com/openshift/cluster-control-plane-machine-set-operator/blob/85f92f791/pkg/controllers/controlplanemachineset/controller.go
  - https://github.com/openshift/machine-api-operator/blob/951196122/docs/user/TroubleShooting.md
