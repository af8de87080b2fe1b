# yaml-language-server: $schema=../schema.json
id: mco-crd-cleanup-unschedulable
title: A clean-up job needs a role that old control-plane nodes lack
kind: bug
component: Machine Config Operator
blocks: yes
summary: The machine-config-nodes-crd-cleanup job selects nodes by the control-plane role, and these nodes have only the master role.
affected: 4.19.12 and 4.19.13, on clusters installed as 4.11 or earlier
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-62073", branch: "4.20"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-62114", fixed: 4.19.14}
checks:
  pending:
    condition:
      kind: Pod
      namespace: openshift-machine-config-operator
      name: machine-config-nodes-crd-cleanup-*
      is: PodScheduled=False
    text: didn't match Pod's node affinity/selector
    near: machine-config-nodes-crd-cleanup
    for: 5m
  labelled:
    object: {kind: Node}
    where: '"node-role.kubernetes.io/control-plane" in object.metadata.labels'
    pasted: false
  affected:
    cluster: {version: 4.19.10 to 4.19.13}
match: pending && !labelled && affected
workaround:
  risk: safe
  steps: |
    Give the control-plane nodes the newer role as well.
      oc label nodes -l node-role.kubernetes.io/master node-role.kubernetes.io/control-plane=
  verify: |
    The job's pod runs, and the update moves on.
      oc get pods -n openshift-machine-config-operator -l app=machine-config-nodes-crd-cleanup
sources:
  - https://github.com/openshift/machine-config-operator/commit/ff3c19a3d
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.19.13-MachineConfigNodesV1AlphaControlPlaneLabels.yaml
  - https://github.com/openshift/cincinnati-graph-data/commit/e1875c570
  - https://github.com/kubernetes/kubernetes/blob/00d37505/pkg/scheduler/framework/plugins/nodeaffinity/node_affinity.go
