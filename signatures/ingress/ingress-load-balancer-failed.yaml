# yaml-language-server: $schema=../schema.json
id: ingress-load-balancer-failed
title: The routers' load balancer cannot be provisioned
kind: config
component: Networking / router
blocks: yes
summary: The cloud has not provided a load balancer for the routers, so nothing outside can reach the cluster's routes.
explains: [ingress-canary-failing, ingress-dns-record-failed, oauth-route-unreachable]
affects:
  - {operator: console, text: $console-route}
checks:
  failed:
    condition: &operator {operator: ingress, is: [Degraded=True, Available=False]}
    text: &failed [SyncLoadBalancerFailed, CreatingLoadBalancerFailed]
    near: [openshift-ingress, ingress operator, operator ingress, ingresscontroller, router-default, LoadBalancerReady, component is reporting]
    unlessThen: Ensured load balancer
  controller:
    condition: &controller {kind: IngressController, is: LoadBalancerReady=False}
    text: is reporting <SyncLoadBalancerFailed|CreatingLoadBalancerFailed> events like
  # A new load balancer takes a few minutes.
  pending:
    condition: *operator
    text: &pending The LoadBalancer service is pending
    near: &ingress [LoadBalancerPending, LoadBalancerReady, ingress, ingresscontroller, router]
    for: 10m
  controllerPending:
    condition: *controller
    text: *pending
    near: *ingress
    for: 10m
match: any
pasted:
  - text: "Error syncing load balancer: failed to ensure"
    near: [openshift-ingress, router-default]
    unlessThen: Ensured load balancer
workaround:
  risk: safe
  suggested: true
  steps: |
    Read the cloud's answer in the service's events.
      oc describe service -n openshift-ingress router-default
    Fix what it names, which is usually a quota, a missing permission or untagged subnets. The cluster tries again by itself. A platform that has no load balancers needs another endpointPublishingStrategy.
  verify: |
    The service has an EXTERNAL-IP.
      oc get service -n openshift-ingress
sources:
  - https://github.com/openshift/cluster-ingress-operator/blob/acca9642a/pkg/resources/status/status.go
  - https://github.com/openshift/cloud-provider-azure/blob/d04449b95/vendor/k8s.io/cloud-provider/controllers/service/controller.go
