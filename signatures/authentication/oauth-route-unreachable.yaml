# yaml-language-server: $schema=../schema.json
id: oauth-route-unreachable
title: The OAuth server cannot be reached through its route
kind: class
component: apiserver-auth
blocks: yes
transient: true
generic: true
summary: The OAuth route gives no healthy answer, so logins are likely failing.
symptomOf: [etcd-quorum-lost]
affects:
  - {operator: console, text: $console-route}
checks:
  unreachable:
    condition: {operator: authentication, is: [Available=False, Degraded=True]}
    # Older releases use the second name, and the oldest the last wording.
    text:
      - OAuth<ServerRoute|RouteCheck>EndpointAccessibleController<Available|Degraded>:<| Get> "https://
      - 'RouteHealthDegraded: failed to GET route: <_>'
pasted:
  - text:
      - OAuth<ServerRoute|RouteCheck>EndpointAccessibleController_EndpointUnavailable
      - 'Get "https://oauth-openshift.<_>/healthz": <_>'
      - HTTP request to "https://oauth-openshift.<_>/healthz" failed
    unless: [failed to retrieve route from cache, route status does not have host address]
  # The console's log. It has a bundle of trusted certificates to itself.
  - text: request to OAuth issuer endpoint https://oauth-openshift.<_> failed
    unless: x509
workaround:
  risk: safe
  suggested: true
  steps:
    - when: $name-unresolved
      do: |
        The route's name does not resolve. Check the wildcard DNS record of the apps domain, from the operator's pod.
          oc exec -n openshift-authentication-operator deployment/authentication-operator -- getent hosts oauth-openshift.APPS_DOMAIN
    - when: $connection-failed
      do: |
        The request gets no answer. Check that the routers run, and that the load balancer and any proxy lead to their nodes on port 443.
          oc get pods -n openshift-ingress -o wide
    - when: [503 Service Unavailable, returned 503]
      do: |
        The routers answer, but cannot reach the OAuth pods. See whether those are ready.
          oc get pods -n openshift-authentication -o wide
    - when: "x509: certificate signed by unknown authority"
      do: Add the ingress certificate's CA to the cluster proxy's trustedCA.
    - otherwise: true
      do: |
        Make the same request from the operator's pod, to see how it fails.
          oc get route -n openshift-authentication oauth-openshift -o jsonpath='{.spec.host}'
          oc exec -n openshift-authentication-operator deployment/authentication-operator -- curl -kv https://HOST/healthz
  verify: |
    The operator shows AVAILABLE True.
      oc get co authentication
sources:
  - https://github.com/openshift/cluster-authentication-operator/blob/f3df4f5b2/pkg/libs/endpointaccessible/endpoint_accessible_controller.go
  - https://github.com/openshift/cluster-authentication-operator/blob/d5a3aa558/pkg/operator2/operator.go
  - https://github.com/openshift/console/blob/da1f13249/pkg/auth/oauth2/auth_openshift.go
