# yaml-language-server: $schema=../schema.json
id: machine-cloud-quota
title: An AWS quota stops new machines from launching
kind: config
component: Cloud Compute / Other Provider
blocks: no
summary:
  - AWS refused to launch <all machine.name>, because the account has reached its limit of instances or vCPUs.
  - AWS refused to launch a machine, because the account has reached its limit of instances or vCPUs.
checks:
  machine:
    object: {kind: Machine, namespace: openshift-machine-api, field: status}
    text: &quota [You have requested more vCPU capacity, InstanceLimitExceeded, Your quota allows for <#> more running instance, Max spot instance count exceeded]
    near: &launch [error launching instance, openshift-machine-api, machine-controller, machineset, <get|describe> <machine|machines>]
  logged:
    log: {namespace: openshift-machine-api, container: machine-controller}
    text: *quota
    near: *launch
match: any
workaround:
  risk: safe
  suggested: true
  steps: |
    In AWS Service Quotas, raise the EC2 limit for that instance family in the cluster's region, or stop instances that you do not need. Then delete the Failed workers, which have no instance, so that their MachineSet makes new ones.
      oc get machines.machine.openshift.io -n openshift-machine-api
      oc delete machines.machine.openshift.io -n openshift-machine-api MACHINE
  verify: |
    The new machines reach the phase Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-provider-aws/blob/10718580c/pkg/actuators/machine/instances.go
  - https://github.com/openshift/installer/issues/2736
