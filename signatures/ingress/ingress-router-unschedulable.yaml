# yaml-language-server: $schema=../schema.json
id: ingress-router-unschedulable
title: A router pod cannot be scheduled
kind: config
component: Networking / router
blocks: yes
generic: true
summary:
  - No node can take <pod>, so the ingress controller is short of routers.
  - No node can take a router pod, so the ingress controller is short of routers.
symptomOf:
  - {id: node-not-ready, same: culprit}
affects: [ingress]
checks:
  operator:
    condition: {operator: ingress, is: [Degraded=True, Available=False]}
    text: &unscheduled 'Some pods are not scheduled: Pod "<pod>" cannot be scheduled'
    # The scheduler names the taint of the nodes that are down.
    capture: &culprit
      culprit: "item.message.matches('node.kubernetes.io/(unreachable|not-ready)') ? 'kubelet' : 'placement'"
  controller:
    condition: {kind: IngressController, is: [Degraded=True, PodsScheduled=False]}
    text: *unscheduled
    capture: *culprit
    for: 10m
  pending: &pending
    condition: {kind: Pod, namespace: openshift-ingress, name: router-*, is: PodScheduled=False}
    text: <#>/<#> nodes are available
    near:
      - pod/router-<router> 0/<#> <Pending|nodes>
      - router-default-<_> 0/<#> Pending
      - "<Name:|describe pod|describe po|get pod|get po> router-<_>"
      - <default|ingress|the|both|my|our> router <pod|pods>
    unless: PersistentVolumeClaims
    unlessThen: Successfully assigned openshift-ingress/router-<router> to
    capture: *culprit
  # A rollout leaves a router pending until the one that it replaces has gone.
  lasting:
    <<: *pending
    for: 10m
  degraded:
    condition: {operator: ingress, is: [Degraded=True, Available=False]}
    supporting: true
  # The operator's word counts for nothing if the pod that it names has since found a node.
  placed:
    condition: {kind: Pod, namespace: openshift-ingress, name: router-*, is: PodScheduled=True}
    mentions: PodScheduled
    shares: operator.pod
    supporting: true
    required: true
    pasted: false
match: operator && !placed || controller || lasting || pending && degraded
workaround:
  risk: safe
  suggested: true
  steps: |
    See why each node was refused.
      oc describe pod -n openshift-ingress <pod>
    Then add workers, or correct the ingress controller's node placement or replica count.
      oc edit ingresscontroller -n openshift-ingress-operator default
  verify: |
    Every router is Running.
      oc get pods -n openshift-ingress
sources:
  - https://github.com/openshift/cluster-ingress-operator/blob/acca9642a/pkg/operator/controller/ingress/status.go
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/scheduler/framework/types.go
