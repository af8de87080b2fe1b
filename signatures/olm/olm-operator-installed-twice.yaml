# yaml-language-server: $schema=../schema.json
id: olm-operator-installed-twice
title: Two installs of an operator claim the same APIs
kind: config
component: OLM
blocks: no
summary: Another OperatorGroup already provides this operator's APIs for some of the same namespaces. Usually the operator is installed both for the whole cluster and in one namespace.
checks:
  conflict:
    object: {kind: ClusterServiceVersion, field: status.message}
    text: intersecting operatorgroups provide the same apis
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Find the other install. Remove the Subscription and ClusterServiceVersion of one of the two, or narrow the groups until they share no namespace. Leave the CRDs, since deleting them deletes their objects.
      oc get subscriptions.operators.coreos.com,operatorgroups -A
  verify: |
    The remaining install's phase is Succeeded.
      oc get csv -n <namespace>
sources:
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/pkg/controller/operators/olm/operator.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/operators/understanding/olm/olm-understanding-operatorgroups.txt
