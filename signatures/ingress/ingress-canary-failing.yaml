# yaml-language-server: $schema=../schema.json
id: ingress-canary-failing
title: Requests to the cluster's own routes fail
kind: class
component: Networking / router
blocks: yes
transient: true
generic: true
summary: The ingress operator cannot reach its test route through the apps domain, so other routes are likely out of reach too.
affects:
  - {operator: console, text: $console-route}
checks:
  operator:
    condition: {operator: ingress, is: [Degraded=True, Available=False]}
    text: &failing [Canary route checks for the <_> ingress controller are failing, CanaryChecksRepetitiveFailures]
  controller:
    condition: {kind: IngressController, is: [Degraded=True, CanaryChecksSucceeding=False]}
    text: *failing
match: any
workaround:
  risk: safe
  suggested: true
  steps:
    - when: $name-unresolved
      do: The route's name does not resolve. Repair the wildcard DNS record of the apps domain.
    - when: $connection-failed
      do: |
        The request gets no answer. Point the load balancer at the nodes that run routers, and open port 443. Behind a proxy, add the apps domain to noProxy.
          oc get pods -n openshift-ingress -o wide
    - otherwise: true
      do: |
        Make the same request from the operator's pod. It shows whether the wildcard DNS record, the load balancer or a proxy is at fault.
          oc get route -n openshift-ingress-canary canary -o jsonpath='{.status.ingress[0].host}'
          oc exec -n openshift-ingress-operator deployment/ingress-operator -c ingress-operator -- curl -kv https://HOST
  verify: |
    The operator shows DEGRADED False within a few minutes.
      oc get co ingress
sources:
  - https://github.com/openshift/cluster-ingress-operator/blob/acca9642a/pkg/operator/controller/canary/controller.go
