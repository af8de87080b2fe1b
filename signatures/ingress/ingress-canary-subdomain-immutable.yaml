# yaml-language-server: $schema=../schema.json
id: ingress-canary-subdomain-immutable
title: The ingress operator may not change its own canary route
kind: bug
component: Networking / router
blocks: depends
summary: The ingress operator keeps trying to set spec.subdomain on the canary route, and lacks the permission to.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-32887", branch: "4.16"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36466", branch: "4.15"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-36467", branch: "4.14"}
explains: [ingress-canary-failing]
checks:
  refused:
    log: {namespace: openshift-ingress-operator}
    text: [failed to update canary route, Route.route.openshift.io "canary" is invalid]
    with: ["spec.subdomain: Invalid value", field is immutable]
    near: [failed to update canary route, openshift-ingress-canary, canary-openshift-ingress-canary, canary_controller, ingress-operator, ingress operator]
  degraded:
    condition: {operator: ingress, is: Degraded=True}
    text: Canary route checks
    supporting: true
match: refused || refused.ever && degraded
workaround:
  risk: safe
  suggested: true
  steps: |
    Delete the route. The operator creates it again in the form that it wants.
      oc delete route -n openshift-ingress-canary canary
  verify: |
    The route is back, and the operator's log stops reporting the error.
      oc get route -n openshift-ingress-canary canary
sources:
  - https://github.com/openshift/cluster-ingress-operator/commit/77c61bab7
  - https://github.com/openshift/cluster-ingress-operator/pull/1100
