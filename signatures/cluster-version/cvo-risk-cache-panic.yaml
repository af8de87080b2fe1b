# yaml-language-server: $schema=../schema.json
id: cvo-risk-cache-panic
title: The cluster-version operator crashes on a newly declared update risk
kind: bug
component: Cluster Version Operator
blocks: no
summary: The cluster-version operator panicked while it evaluated an update risk that was not yet in its cache.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-19868", branch: "4.15"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-19921", branch: "4.14"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-20263", branch: "4.13"}
checks:
  panicked:
    log: {namespace: openshift-cluster-version, pod: cluster-version-operator-*}
    text: nil pointer dereference
    then: [promql.(*PromQL).Match, cache.(*Cache).Match]
  crashing:
    container: {namespace: openshift-cluster-version, pod: cluster-version-operator-*, waiting: CrashLoopBackOff}
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: safe
  suggested: true
  steps: |
    Nothing needs doing now: the operator restarts with an empty cache and carries on. Update to a release with the fix when it suits you.
  verify: |
    The operator is Running, and its restart count stays put.
      oc get pods -n openshift-cluster-version
sources:
  - https://github.com/openshift/cluster-version-operator/commit/ed420070c
