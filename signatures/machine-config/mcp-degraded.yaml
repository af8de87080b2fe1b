# yaml-language-server: $schema=../schema.json
id: mcp-degraded
title: A machine config pool is degraded
kind: class
component: Machine Config Operator
blocks: depends
generic: true
summary: The machine-config operator says that a pool is degraded, but not which or why.
checks:
  pool:
    condition: {operator: machine-config, is: Upgradeable=False, reason: DegradedPool}
  explained:
    condition: {kind: MachineConfigPool, is: [NodeDegraded=True, RenderDegraded=True]}
    text: ["Node <_> is reporting:", Failed to render configuration, syncRequiredMachineConfigPools]
    supporting: true
    required: true
match: pool && !explained
workaround:
  risk: safe
  suggested: true
  steps: |
    The pool's conditions name the node and the error.
      oc describe machineconfigpools
  verify: |
    No pool is degraded.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/operator/status.go
