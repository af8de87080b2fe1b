# yaml-language-server: $schema=../schema.json
id: machine-health-check-halted
title: A MachineHealthCheck has stopped replacing machines
kind: config
component: Cloud Compute / Machine API Providers
blocks: no
summary:
  - More machines are unhealthy than the maxUnhealthy of <halted.name> allows, so it replaces none. That guards against a fault that new machines would share.
  - More machines are unhealthy than a health check's maxUnhealthy allows, so it replaces none.
advisory: true
checks:
  halted:
    condition: {kind: MachineHealthCheck, namespace: openshift-machine-api, is: RemediationAllowed=False}
    text: the number of not started or unhealthy machines exceeds maxUnhealthy
    near: [openshift-machine-api, machine.openshift.io]
    for: 30m
workaround:
  risk: disruptive
  steps: |
    Look for a cause that the machines share. Then delete the unhealthy workers yourself, so that their MachineSet makes new ones. If the limit is too low for the pool, raise it or make it a percentage.
      oc get machines.machine.openshift.io -n openshift-machine-api -o wide
      oc delete machines.machine.openshift.io -n openshift-machine-api MACHINE
  verify: |
    CURRENTHEALTHY equals EXPECTEDMACHINES.
      oc get machinehealthchecks.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-operator/blob/951196122/pkg/controller/machinehealthcheck/machinehealthcheck_controller.go
  - https://github.com/openshift/machine-api-operator/blob/951196122/docs/user/Alerts.md
