# yaml-language-server: $schema=../schema.json
id: mcd-rendered-config-missing
title: A node refers to a rendered machine config that does not exist
kind: class
component: Machine Config Operator
blocks: yes
summary:
  - The cluster has no rendered-<config>, which <all node> booted with or last applied. It was deleted, or the install rendered a different one.
  - The cluster has no rendered-<config>, which a node booted with or last applied. It was deleted, or the install rendered a different one.
  - The machine config that a node booted with or last applied is not in the cluster. It was deleted, or the install rendered a different one.
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, not found]}
checks:
  nodes:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: &missing
      - machineconfig.machineconfiguration.openshift.io "rendered-<config>" not found
      - missing MachineConfig rendered-<config>
      - bootstrap generated MC <...> <do|does> not match
    unlessThen: &done Validated on-disk state
  pool:
    condition: {kind: MachineConfigPool, is: NodeDegraded=True}
    text: *missing
    unlessThen: *done
match: any
pasted:
  # The first builds had no prefix, and an annotation may name anything.
  - text: machineconfig<|s>.machineconfiguration.openshift.io "<_>" not found
    with: <Marking Degraded due to|While getting MachineConfig>
    unlessThen: *done
workaround:
  risk: disruptive
  steps:
    - when: bootstrap generated MC
      do: The manifests gave the bootstrap machine a different config from the one that the cluster renders. Correct them, and install again.
    - otherwise: true
      do: |
        On a cluster that has never finished installing, correct the manifests and install again.
        Otherwise recreate the deleted config, from a backup or from /etc/machine-config-daemon/currentconfig on the node. Or point the node at its pool's config and force it to apply that, one node at a time. This reboots it.
          oc get machineconfigpool POOL -o jsonpath='{.spec.configuration.name}'
          oc annotate node <node> --overwrite machineconfiguration.openshift.io/currentConfig=RENDERED machineconfiguration.openshift.io/desiredConfig=RENDERED
          oc debug node/<node> -- chroot /host touch /run/machine-config-daemon-force
  verify: |
    Every pool shows UPDATED True and DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/daemon/daemon.go
  - https://github.com/openshift/machine-config-operator/commit/9e0bc3601
  - https://github.com/okd-project/okd/issues/963
