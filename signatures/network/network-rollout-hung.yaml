# yaml-language-server: $schema=../schema.json
id: network-rollout-hung
title: A rollout of the cluster's network pods is stuck
kind: class
component: Networking / cluster-network-operator
blocks: yes
generic: true
summary:
  - The rollout of <workload> is stuck, because <pod> keeps crashing.
  - The rollout of <workload> has made no progress for over ten minutes.
  - A rollout of network pods has made no progress for over ten minutes.
explains: [dns-pods-unavailable]
checks:
  crashing:
    condition: &degraded {operator: network, is: Degraded=True}
    text: rollout is not making progress - pod <pod> is in
  hung:
    condition: *degraded
    text: rollout is not making progress - last change
  named:
    condition: {<<: *degraded, reason: RolloutHung}
  workloads:
    condition: *degraded
    text: <DaemonSet|Deployment|StatefulSet> "</|>openshift-<area>/<workload>" rollout is not making progress
    capture:
      namespace: >
        ['openshift-ovn-kubernetes', 'openshift-sdn', 'openshift-multus', 'openshift-network-diagnostics',
         'openshift-network-node-identity', 'openshift-network-operator'].filter(n, item.message.contains(n + '/'))[0]
    supporting: true
  # No DaemonSet can finish on a node that is down.
  nodeDown:
    condition: {kind: Node, is: Ready=Unknown}
    text: Kubelet stopped posting node status
    supporting: true
    required: true
  nodeUnready:
    condition: {kind: Node, is: [Ready=Unknown, Ready=False], reason: [NodeStatusUnknown, KubeletNotReady]}
    unless: NetworkPluginNotReady
    for: 10m
    supporting: true
    required: true
  listedDown:
    condition: {operator: "*", is: Degraded=True}
    text: [not ready since <...> because NodeStatusUnknown, NotReady <master|worker|infra|control-plane>]
    supporting: true
    required: true
  # The operator's word counts for nothing if every DaemonSet that it names has since finished.
  finished:
    object: &daemonSets {kind: DaemonSet, namespace: [openshift-ovn-kubernetes, openshift-sdn, openshift-multus], field: status}
    where: item.numberReady == item.desiredNumberScheduled && item.updatedNumberScheduled == item.desiredNumberScheduled
    capture: &named {workload: object.metadata.name}
    shares: workloads.workload
    supporting: true
    required: true
  unfinished:
    object: *daemonSets
    where: item.numberReady < item.desiredNumberScheduled || item.?updatedNumberScheduled.orValue(0) < item.desiredNumberScheduled
    capture: *named
    supporting: true
    required: true
match: >
  (crashing || (hung || named) && !nodeDown && !nodeUnready && !listedDown) &&
  !(finished && !unfinished)
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Find the pods that are not ready, and read their logs.
      oc get pods -n <namespace> -o wide
      oc logs -n <namespace> <pod> --all-containers --tail=100
    Fix the error that they report, then delete one pod so that it starts afresh. Its node may lose pod networking meanwhile.
      oc delete pod -n <namespace> POD
  verify: |
    The operator shows PROGRESSING False and DEGRADED False.
      oc get co network
sources:
  - https://github.com/openshift/cluster-network-operator/blob/2a6a57fef/pkg/controller/statusmanager/pod_status.go
