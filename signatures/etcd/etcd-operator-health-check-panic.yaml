# yaml-language-server: $schema=../schema.json
id: etcd-operator-health-check-panic
title: The etcd operator crashes when a member answers its health check late
kind: bug
component: Etcd
blocks: no
summary: A member answered after the health check had timed out, and the etcd operator panicked with "send on closed channel".
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-27959", branch: "4.16"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-28628", branch: "4.15"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-30067", branch: "4.14"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-30248", branch: "4.13"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-30938", branch: "4.12"}
checks:
  panicked:
    log: {namespace: openshift-etcd-operator}
    text: "panic: send on closed channel"
    then: etcdcli.getMemberHealth.func1
  crashing:
    container: {namespace: openshift-etcd-operator, waiting: CrashLoopBackOff}
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: safe
  suggested: true
  steps: |
    The operator restarts by itself, and etcd is not harmed. Find the member that is slow to answer, then update to a release with the fix.
      oc rsh -n openshift-etcd -c etcdctl ETCD_POD etcdctl endpoint health --cluster
  verify: |
    The operator's restart count stops rising.
      oc get pods -n openshift-etcd-operator
sources:
  - https://github.com/openshift/cluster-etcd-operator/commit/b93e518df
  - https://github.com/openshift/cluster-etcd-operator/issues/1210
