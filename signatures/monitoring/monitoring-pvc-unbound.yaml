# yaml-language-server: $schema=../schema.json
id: monitoring-pvc-unbound
title: A monitoring pod is waiting for its volume
kind: config
component: Monitoring
blocks: yes
generic: true
summary:
  - No volume is bound to the claim of <all pod>, so it cannot be scheduled.
  - No volume is bound to the claim of a Prometheus or Alertmanager pod, so it cannot be scheduled.
affects:
  - {operator: monitoring, text: [Prometheus, Alertmanager, UpdatingPrometheus, UpdatingAlertmanager]}
checks:
  pending:
    condition:
      kind: Pod
      namespace: openshift-monitoring
      name: [prometheus-k8s-*, alertmanager-main-*]
      is: PodScheduled=False
    text: &unbound pod has unbound immediate PersistentVolumeClaims
    near: [pod/<prometheus|alertmanager>-<stack> 0/<#> nodes, prometheus-k8s, alertmanager-main, openshift-monitoring, cluster-monitoring-config]
    # An application may run a Prometheus of its own.
    unless: pod/<prometheus|alertmanager>-<server|operated|0|1|2>
    unlessThen: Successfully assigned openshift-monitoring/<prometheus|alertmanager>-<stack> to
  operator:
    condition: {operator: monitoring, is: [Degraded=True, Available=False]}
    text: *unbound
    pasted: false
match: any
workaround:
  risk: safe
  suggested: true
  steps: |
    See why the claims are Pending.
      oc describe pvc -n openshift-monitoring
      oc get storageclasses
    Repair that storage class, or create volumes that fit. To use another class, name it in cluster-monitoring-config, then delete the Pending claims and their pods. Never delete a Bound claim: it holds the metrics.
      oc edit configmap -n openshift-monitoring cluster-monitoring-config
  verify: |
    Every claim is Bound, and every pod Running.
      oc get pvc,pods -n openshift-monitoring
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding/volume_binding.go
