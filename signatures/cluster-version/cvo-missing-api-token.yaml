# yaml-language-server: $schema=../schema.json
id: cvo-missing-api-token
title: The cluster-version operator removed its own API credentials
kind: bug
component: Cluster Version Operator
blocks: yes
summary: The cluster-version operator's pod has no service account token, so it exits as it starts and the update cannot go on.
affected: updates from 4.8 to the 4.9 builds of September 2021
bugs:
  - {url: "https://bugzilla.redhat.com/show_bug.cgi?id=2005581", branch: "4.10"}
  - {url: "https://bugzilla.redhat.com/show_bug.cgi?id=2006145", branch: "4.9"}
checks:
  failed:
    log: {namespace: openshift-cluster-version, pod: cluster-version-operator-*}
    text: "error creating clients: invalid configuration: no configuration has been provided"
    near: [cluster-version, cluster version operator, CVO, "start.go:24] error: error creating clients"]
  crashing:
    container: {namespace: openshift-cluster-version, pod: cluster-version-operator-*, waiting: CrashLoopBackOff}
    supporting: true
  # Any pod without a token says the same.
  affected:
    cluster: {version: 4.8 to 4.10}
match: (failed || failed.ever && crashing) && affected
workaround:
  risk: disruptive
  suggested: true
  steps: |
    No workaround is recorded, and the operator cannot start an update while it is down. See whether its pod lacks the kube-api-access volume.
      oc get pods -n openshift-cluster-version -o jsonpath='{.items[*].spec.volumes[*].name}'
    If so, add that volume and its mount to the Deployment as the fix defines them, and then update to a build with the fix.
      oc edit deployment -n openshift-cluster-version cluster-version-operator
  verify: |
    The operator's pod stays Running.
      oc get pods -n openshift-cluster-version
sources:
  - https://github.com/openshift/cluster-version-operator/commit/97289cc3e
