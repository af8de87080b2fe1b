# yaml-language-server: $schema=../schema.json
id: olm-resolution-failed
title: OLM cannot resolve a subscription
kind: class
component: OLM
blocks: no
summary:
  - No set of operators satisfies the subscriptions in <subscription.namespace>, so none there can be installed or updated.
  - No set of operators satisfies a namespace's subscriptions, so none there can be installed or updated.
checks:
  subscription:
    condition: {kind: Subscription, is: ResolutionFailed=True}
    text: constraints not satisfiable
    near: &olm [subscription, operator, operators, OLM, bundle, catalog, ResolutionFailed, clusterserviceversion]
  # Resolution fails in passing while an operator is being replaced.
  logged:
    log: {namespace: openshift-operator-lifecycle-manager, container: catalog-operator}
    text: constraints not satisfiable
    near: *olm
    count: 3
    within: 15m
match: any
pasted:
  - text:
      - exists and is not referenced by a subscription
      - no operators found <in channel|from catalog|in package>
workaround:
  risk: disruptive
  suggested: true
  steps:
    - when: no operators found
      do: |
        Set the subscription's package, channel and catalog to ones that exist.
          oc describe packagemanifest -n openshift-marketplace PACKAGE
          oc edit subscriptions.operators.coreos.com -n <subscription.namespace> <subscription.name>
    - when: is not referenced by a subscription
      do: |
        Save the subscription of the ClusterServiceVersion that the message names, delete both, and create the subscription again. The operator stops meanwhile; what it manages keeps running.
          oc get subscriptions.operators.coreos.com -n <subscription.namespace> SUBSCRIPTION -o yaml > subscription.yaml
          oc delete -n <subscription.namespace> subscriptions.operators.coreos.com/SUBSCRIPTION csv/CSV
    - otherwise: true
      do: |
        One subscription that cannot be satisfied stops all in its namespace. Find it in the message, and change or remove it.
          oc get subscriptions.operators.coreos.com,csv -n <subscription.namespace>
  verify: |
    The operator's phase becomes Succeeded.
      oc get csv -n <subscription.namespace>
sources:
  - https://github.com/operator-framework/operator-lifecycle-manager/tree/992bb0977/pkg/controller/registry/resolver
