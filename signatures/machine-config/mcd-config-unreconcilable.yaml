# yaml-language-server: $schema=../schema.json
id: mcd-config-unreconcilable
title: A machine config makes a change that a running node cannot take
kind: config
component: Machine Config Operator
blocks: yes
summary:
  - The step from rendered-<old> to rendered-<new> changes something that can be set only when a node is first provisioned.
  - A new machine config changes something that can be set only when a node is first provisioned.
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, reconcile config]}
checks:
  nodes:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: &refused "can't reconcile config rendered-<old> with rendered-<new>:"
  pool:
    condition: {kind: MachineConfigPool, is: NodeDegraded=True}
    text: *refused
match: any
workaround:
  risk: disruptive
  suggested: true
  steps: |
    The end of the message names the section, such as disks, filesystems or users. Find the machine config that changes it.
      oc get machineconfigs --sort-by=.metadata.creationTimestamp
    Delete that config, or undo the change. If the node stays degraded, point it back at the config that it runs. Nodes reboot for any other change that was waiting.
      oc annotate node <node> --overwrite machineconfiguration.openshift.io/desiredConfig=rendered-<old>
  verify: |
    Every pool shows DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/daemon/update.go
  - https://github.com/openshift/machine-config-operator/issues/3094
