# yaml-language-server: $schema=../schema.json
id: monitoring-config-invalid
title: The monitoring configuration cannot be read
kind: config
component: Monitoring
blocks: yes
summary: The monitoring operator rejects cluster-monitoring-config or user-workload-monitoring-config, and applies no change until that is corrected.
checks:
  named:
    condition:
      operator: monitoring
      is: &failing [Degraded=True, Available=False]
      reason: [InvalidConfiguration, UserWorkloadInvalidConfiguration]
    # Machines use the first reason too.
    near:
      - UserWorkloadInvalidConfiguration
      - <name:|co|clusteroperator|operator|co/|clusteroperator/> monitoring
      - monitoring <operator|stack>
      - cluster-monitoring-config
    # That is a warning ahead of an update, about a configuration that was read.
    unlessNear: ConfigMap is invalid and should be fixed
  unreadable:
    condition: {operator: monitoring, is: *failing}
    text:
      - failed to parse data at key "config.yaml"
      - Cluster Monitoring ConfigMap <...> could not be parsed
      - Cluster Monitoring ConfigMap doesn't contain a 'config.yaml' key
      - '"config.yaml" key not found in the configmap'
      - user workload <monitoring |>configuration <from|in> <...> could not be parsed
      - alertmanager's apiVersion=v1 is no longer supported
    # The webhook has then kept the mistake out of the cluster.
    unless: denied the request
match: any
workaround:
  risk: safe
  suggested: true
  steps: |
    The message names the line or field. Correct it in the config map concerned. From 4.18, unknown, repeated and wrongly capitalised fields are errors too. From 4.19, additional Alertmanagers need apiVersion v2.
      oc edit configmap -n openshift-monitoring cluster-monitoring-config
      oc edit configmap -n openshift-user-workload-monitoring user-workload-monitoring-config
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co monitoring
sources:
  - https://github.com/openshift/cluster-monitoring-operator/blob/f581865b4/pkg/operator/operator.go
  - https://github.com/openshift/cluster-monitoring-operator/blob/d7be4f8c4/pkg/manifests/config.go
  - https://redhat.atlassian.net/browse/OCPBUGS-42671
