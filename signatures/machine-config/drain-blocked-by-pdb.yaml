# yaml-language-server: $schema=../schema.json
id: drain-blocked-by-pdb
title: A disruption budget stops a node from draining
kind: class
component: Machine Config Operator
blocks: yes
summary:
  - The drain cannot evict <victim> in <project>, because its PodDisruptionBudget allows no disruption.
  - The drain cannot evict <victim>, because its PodDisruptionBudget allows no disruption.
  - Draining <all node> timed out. A disruption budget is the usual cause, but a finalizer, a webhook or a stuck volume looks the same without the drain's log.
  - A drain is being refused or has timed out. A disruption budget is the usual cause, and the drain's log names the pod.
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, failed to drain node]}
checks:
  refused: &refused
    log: &drainer
      namespace: openshift-machine-config-operator
      container: [machine-config-controller, machine-config-daemon]
    text:
      - error when evicting pods/"<victim>" -n "<project>"
      - error when evicting pod "<victim>"
    with: Cannot evict pod as it would violate the pod's disruption budget
    unless:
      - &guard error when evicting <pod|pods/> "<_>-guard-<_>"
      # The descheduler drains nothing.
      - &descheduler evicting pod (ignoring)
    unlessThen: &evicted [Evicted pod <_>/<victim>, pod/<victim> evicted]
    within: 15m
  # Retries come every five seconds, and a few minutes of them are part of any update.
  persistent:
    <<: *refused
    count: 150
  slow:
    log: *drainer
    text: Drain has been failing for more than
    within: 15m
    supporting: true
  nodes:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text:
      - &timeout "failed to drain node<:| :> <node> after 1 hour"
      - failed to drain node (<#> tries)
  pool:
    condition: {kind: MachineConfigPool, is: NodeDegraded=True}
    text: *timeout
    delay: 1h
  otherCause:
    log: *drainer
    text: [*guard, error when waiting for pod, denied the request, failed calling webhook]
    within: 15m
    supporting: true
match: >
  refused && (persistent || slow) ||
  (nodes || pool) && refused.ever && !otherCause
pasted:
  - text: Cannot evict pod as it would violate the pod's disruption budget
    unless: [-guard-, *descheduler]
    unlessThen: *evicted
  - text: "node <node>: drain exceeded timeout"
workaround:
  risk: disruptive
  steps: |
    Find the pod that cannot be evicted, and the budgets that show 0 under ALLOWED DISRUPTIONS. Older releases log the drain in the node's machine-config-daemon pod.
      oc logs -n openshift-machine-config-operator deployment/machine-config-controller -c machine-config-controller | grep evicting
      oc get poddisruptionbudgets -A
    Give that workload more healthy replicas than its budget requires. Or, if its owner accepts an outage, relax the budget until the drain is over.
      oc edit poddisruptionbudget -n <project> BUDGET
  verify: |
    The drain goes on by itself, and every pool comes to show DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/daemon/drain.go
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/controller/drain/drain_controller.go
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/machine-config-operator/MachineConfigControllerDrainError.md
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubectl/pkg/drain/drain.go
