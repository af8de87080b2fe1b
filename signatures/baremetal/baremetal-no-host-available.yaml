# yaml-language-server: $schema=../schema.json
id: baremetal-no-host-available
title: A Machine has no bare-metal host to run on
kind: config
component: Bare Metal Hardware Provisioning / baremetal-operator
blocks: no
summary:
  - No BareMetalHost is free for <all machine.name>. A host counts only once it is available, without an error, unclaimed, and fits the MachineSet's hostSelector.
  - No BareMetalHost is free for a Machine. A host counts only once it is available, without an error, unclaimed, and fits the MachineSet's hostSelector.
generic: true
symptomOf: [bmc-unreachable, baremetal-inspection-timed-out, baremetal-cleaning-failed, baremetal-host-mac-conflict]
checks:
  machine:
    object: {kind: Machine, namespace: openshift-machine-api, field: status.errorMessage}
    text: No available BareMetalHost found
    # Hosts are still being inspected when their Machines are made.
    for: 1h
workaround:
  risk: safe
  suggested: true
  steps: |
    See the hosts' states and errors. Mend or add a host, or scale the MachineSet down to the number that there are.
      oc get baremetalhosts,machinesets.machine.openshift.io -n openshift-machine-api
  verify: |
    Every Machine is Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/cluster-api-provider-baremetal/blob/f2b0db191/pkg/cloud/baremetal/actuators/machine/actuator.go
