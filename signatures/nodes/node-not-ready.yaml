# yaml-language-server: $schema=../schema.json
id: node-not-ready
title: A node is not ready
kind: class
component: Node / Kubelet
blocks: yes
transient: true
generic: true
summary:
  - "Not ready: <all down.node>, with the reason <down.reason>."
  - "The operators report <all master.node> as not ready, with the reason <cause>."
  - "Not ready: <all node>."
  - A node's kubelet is down or reports that it is not ready.
explains:
  - {id: etcd-member-unhealthy, same: node}
affects:
  - {operator: control-plane-machine-set, text: available replica}
  - {operator: machine-config, text: ["pool degraded: false", waitForDaemonsetRollout]}
  - {operator: network, text: rollout is not making progress - last change}
  - {operator: authentication, text: &short "<#> of <#> requested instances are unavailable"}
  - {operator: openshift-apiserver, text: *short}
  - {operator: image-registry, text: The deployment does not have available replicas}
  - {operator: kube-storage-version-migrator, text: Waiting for Deployment}
  - {operator: monitoring, text: got <#> unavailable replicas}
checks:
  # A node that reboots for an update is back within ten minutes.
  down:
    condition: {kind: Node, is: [Ready=Unknown, Ready=False], reason: [NodeStatusUnknown, NodeStatusNeverUpdated, KubeletNotReady]}
    unless: Node became not ready
    for: 10m
    capture: &kubelet {culprit: "'kubelet'"}
  master:
    condition: {operator: "*", is: Degraded=True}
    text: node "<node>" not ready since <...> because <cause>
    with: The master nodes not ready
    capture: *kubelet
  # Operators are slow to notice that a node is back.
  back:
    condition: {kind: Node, is: Ready=True}
    shares: master.node
    supporting: true
    required: true
  alerting:
    alert: {name: [KubeNodeNotReady, KubeNodeUnreachable]}
match: down || master && !back || alerting
pasted:
  - text:
      - Kubelet stopped posting node status
      - 'The master nodes not ready: node "<node>" not ready'
      - The master node(s) "<node>" not ready
      - <node> NotReady <master|worker|infra|control-plane>
      - <node> NotReady <_>,<master|worker>
      - <node> has been unready for more than
      - <node> is unreachable and some workloads may be rescheduled
      - is degraded (NodeController_MasterNodesReady)
  # A cordoned node is rebooting for an update, unless the reporter says otherwise.
  - text: <node> NotReady,SchedulingDisabled
    near: [yesterday, overnight, for <hours|days>, <for|after|was> <_> <hours|days>, stuck, hung, never, <did|does|has> not <come back|return|recover>]
workaround:
  risk: disruptive
  suggested: true
  steps:
    - when: [NodeStatusUnknown, NodeStatusNeverUpdated, Kubelet stopped posting node status, is unreachable]
      do: |
        Check that the machine is running and can reach the API, and read why its kubelet stopped.
          ssh core@<node> sudo journalctl -b -u kubelet -u crio
        If that does not bring it back, restart or replace it. A control-plane node needs an etcd backup before it is replaced, and the procedure for an unhealthy member.
    - when: [NetworkPluginNotReady, No CNI configuration file]
      do: |
        The kubelet runs, but has no pod network. Find the network pod that is not ready on the node, and read its log.
          oc get pods -A -o wide --field-selector spec.nodeName=<node> | grep -E 'ovnkube|sdn|multus'
    - otherwise: true
      do: |
        Read the Ready condition's message, and the logs of the kubelet and CRI-O.
          oc describe node <node>
          ssh core@<node> sudo journalctl -b -u kubelet -u crio
  verify: |
    Every node shows Ready.
      oc get nodes
sources:
  - https://github.com/openshift/library-go/blob/93ac9206a/pkg/operator/staticpod/controller/node/node_controller.go
  - https://bugzilla.redhat.com/show_bug.cgi?id=1817419
  - https://github.com/openshift/cluster-monitoring-operator/blob/f581865b4/assets/control-plane/prometheus-rule.yaml
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-monitoring-operator/KubeNodeNotReady.md
