# yaml-language-server: $schema=../schema.json
id: machine-aws-resource-unmatched
title: A MachineSet names an AWS subnet, security group or image that does not exist
kind: config
component: Cloud Compute / Machine API Providers
blocks: no
summary:
  - A filter or ID in the provider spec of <all machine.name> matches nothing in AWS. The names that the installer gives differ between releases and zones, so a copied MachineSet often has wrong ones.
  - A filter or ID in a Machine's provider spec matches nothing in AWS. The names that the installer gives differ between releases and zones, so a copied MachineSet often has wrong ones.
checks:
  machine:
    object: {kind: Machine, namespace: openshift-machine-api, field: status.errorMessage}
    text:
      - "error getting subnet IDs: no subnet IDs were found"
      - "error getting security groups IDs: no security group found"
      - "error getting AMI: no image for given <filters|AMI> not found"
workaround:
  risk: safe
  suggested: true
  steps: |
    Copy subnet, securityGroups and ami from a Machine of this cluster that runs in the same zone. A Failed Machine is never tried again, so delete it after changing the set.
      oc edit machinesets.machine.openshift.io -n openshift-machine-api MACHINESET
      oc delete machines.machine.openshift.io -n openshift-machine-api MACHINE
  verify: |
    The new Machine reaches the phase Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-provider-aws/blob/10718580c/pkg/actuators/machine/instances.go
  - https://github.com/openshift/machine-api-operator/blob/951196122/docs/user/TroubleShooting.md
