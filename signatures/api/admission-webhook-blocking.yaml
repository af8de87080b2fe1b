# yaml-language-server: $schema=../schema.json
id: admission-webhook-blocking
title: An admission webhook that does not answer is blocking requests
kind: config
component: kube-apiserver
blocks: depends
transient: true
summary:
  - The API server cannot call the webhook <webhook>, and so refuses every request that it covers.
  - The API server cannot call a webhook, and so refuses every request that it covers.
affects:
  - {operator: kube-apiserver, text: <Mutating|Validating>AdmissionWebhookConfigurationDegraded}
checks:
  operator:
    condition: {operator: "*", is: [Degraded=True, Available=False]}
    text: &failed failed calling webhook "<webhook>"
    unless: &harmless
      # The API server of a test suite.
      - Post "https://127.0.0.1:<#>/<mutate|validate>-
      # A webhook that fails open is logged twice, and the second line does not say so.
      - failing open
      - 'dispatcher.go:<#>] failed calling webhook "<_>": <_>'
      - '"Unhandled Error" err="failed calling webhook'
  version:
    condition: {kind: ClusterVersion, is: Failing=True}
    text: *failed
    unless: *harmless
  # A webhook is away for a moment whenever its pods are replaced.
  events:
    event: {}
    text: *failed
    unless: changed from
    count: 3
    within: 15m
    pasted: false
  closed:
    log: {namespace: openshift-kube-apiserver, container: kube-apiserver}
    text: "Failed calling webhook, failing closed <webhook>:"
    count: 3
    within: 15m
match: any
workaround:
  risk: disruptive
  steps: |
    Find the configuration that holds <webhook>, and repair the service that it calls.
      oc get validatingwebhookconfigurations,mutatingwebhookconfigurations -o custom-columns='KIND:.kind,NAME:.metadata.name,WEBHOOKS:.webhooks[*].name,NAMESPACE:.webhooks[*].clientConfig.service.namespace'
    If its owner was uninstalled, or it blocks its own repair, save the configuration and delete it. Its policy is not enforced until you put it back.
      oc get KIND NAME -o yaml > webhook.yaml
      oc delete KIND NAME
  verify: |
    The refused request now succeeds, and no operator is degraded.
      oc get co
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/apiserver/pkg/util/webhook/error.go
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/apiserver/pkg/admission/plugin/webhook/validating/dispatcher.go
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/machine-config-operator/MachineConfigControllerDrainError.md
