# yaml-language-server: $schema=../schema.json
id: paused-pool-lacks-kubelet-ca
title: A paused pool is holding back a renewed kubelet CA
kind: config
component: Machine Config Operator
blocks: depends
summary: The API server has a new signer for its calls to kubelets, and a paused pool keeps it from its nodes. oc logs, exec and debug fail there within 12 hours, and the nodes stop working when the old CA expires.
outranks: [mcp-paused]
checks:
  alerting:
    alert: {name: MachineConfigControllerPausedPoolKubeletCA}
    pasted: false
workaround:
  risk: disruptive
  steps: |
    Unpause the pool. Everything else that was waiting is applied too, so its nodes may reboot in turn.
      oc patch mcp POOL --type=merge -p '{"spec":{"paused":false}}'
  verify: |
    The pool shows UPDATED True.
      oc get mcp
sources:
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/machine-config-operator/MachineConfigControllerPausedPoolKubeletCA.md
