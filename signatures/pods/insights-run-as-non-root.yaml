# yaml-language-server: $schema=../schema.json
id: insights-run-as-non-root
title: A leftover run level stops the Insights operator from starting
kind: bug
component: Insights Operator
blocks: yes
summary: The openshift-insights namespace still has openshift.io/run-level, so its pod is given no user ID and is refused for running as root.
affected: updates from 4.10 to 4.11.0 through 4.11.4
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-959", branch: "4.11"}
affects: [insights]
checks:
  waiting:
    container: {namespace: openshift-insights, pod: insights-operator-*, waiting: "*"}
    text: &refused container has runAsNonRoot
    near: &insights [insights-operator, insights operator, openshift-insights]
  event:
    event: {namespace: openshift-insights, name: insights-operator-*}
    text: *refused
    near: *insights
  leftover:
    object: {kind: Namespace, name: openshift-insights}
    where: >
      'openshift.io/run-level' in object.metadata.?labels.orValue({}) ||
      'openshift.io/run-level' in object.metadata.?annotations.orValue({})
    supporting: true
  # Any pod whose image runs as root gets the same refusal.
  unaffected:
    cluster: {version: 4.12 to 4.99}
    required: true
match: (waiting || event) && leftover && !unaffected
workaround:
  risk: safe
  suggested: true
  steps: |
    Remove the key, whether it is a label or an annotation, and have the pod made again.
      oc label namespace openshift-insights openshift.io/run-level-
      oc annotate namespace openshift-insights openshift.io/run-level-
      oc delete pods -n openshift-insights -l app=insights-operator
  verify: |
    The pod is Running.
      oc get pods -n openshift-insights
sources:
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.11.4-stale-insights-run-level-label.yaml
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/kubelet/kuberuntime/security_context_others.go
