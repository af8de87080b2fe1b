# yaml-language-server: $schema=../schema.json
id: console-operator-route-check-panic
title: The console's operator crashes when it cannot fetch the console's route
kind: bug
component: Management Console
blocks: depends
summary: The health check failed to fetch the console's route, went on without it, and panicked.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-33505", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-33720", fixed: 4.15.16}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
checks:
  panicked:
    log: {namespace: openshift-console-operator}
    text: invalid memory address or nil pointer dereference
    then: healthcheck.(*HealthCheckController).CheckRouteHealth
  crashing:
    container: {namespace: openshift-console-operator, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    See why the route cannot be fetched, which is the first fault. Then update to 4.15.16, 4.16.0 or later.
      oc get route -n openshift-console console
  verify: |
    The pod stays Running.
      oc get pods -n openshift-console-operator
sources:
  - https://github.com/openshift/console-operator/commit/944119317
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
