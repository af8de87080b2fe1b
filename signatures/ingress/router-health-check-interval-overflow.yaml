# yaml-language-server: $schema=../schema.json
id: router-health-check-interval-overflow
title: One route's long health check interval stops the router from starting
kind: bug
component: Networking / router
blocks: yes
summary: A route's router.openshift.io/haproxy.health.check.interval is above HAProxy's limit of about 24.8 days, and HAProxy refuses the whole configuration.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-38078", fixed: 4.19.0}
affects:
  - {operator: ingress, text: $router-unavailable}
checks:
  refused:
    log: {namespace: openshift-ingress, container: router}
    text: timer overflow in argument
    with: [inter, of server, /var/lib/haproxy/conf/haproxy.config]
workaround:
  risk: safe
  suggested: true
  steps: |
    Find the route, and shorten its interval. In 4.19.0 or later, the router caps the value.
      oc get routes -A -o yaml | grep -E '^    name(space)?:|haproxy.health.check.interval'
      oc annotate route -n NAMESPACE ROUTE --overwrite router.openshift.io/haproxy.health.check.interval=5s
  verify: |
    The routers are ready, and log no more errors about reloading.
      oc logs -n openshift-ingress deployment/router-default --since=5m
sources:
  - https://github.com/openshift/router/commit/76e36c722
  - https://github.com/openshift/router/blob/b447c4d27/images/router/haproxy/reload-haproxy
  - https://github.com/haproxy/haproxy/blob/v2.8.0/src/check.c
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
