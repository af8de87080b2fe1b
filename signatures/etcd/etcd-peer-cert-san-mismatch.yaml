# yaml-language-server: $schema=../schema.json
id: etcd-peer-cert-san-mismatch
title: etcd's peer certificates lack the members' DNS names
kind: bug
component: Etcd
blocks: yes
summary: etcd members reject each other, because a peer's certificate is not valid for etcd-<member>.<domain>.
affected: updates from 4.3 to 4.4
bugs:
  - {url: "https://bugzilla.redhat.com/show_bug.cgi?id=1830510", fixed: 4.4.4}
explains: [etcd-member-unhealthy]
outranks: [static-pod-revision-deadlock, installer-pod-not-found]
checks:
  rejected:
    log: {namespace: openshift-etcd, container: [etcd, etcd-member]}
    text: "x509: certificate is valid for <...>, not etcd-<#member>.<domain>"
    with: "rafthttp: <failed to dial|health check for peer>"
    # The members of a StatefulSet are not the cluster's.
    unless: not etcd-<#>.<_>.svc
    near: [$cluster-etcd, 4.<3|4>.<#>]
    count: 2
    within: 15m
  degraded:
    condition: {operator: etcd, is: [Degraded=True, Available=False]}
    supporting: true
match: rejected || rejected.ever && degraded
workaround:
  risk: disruptive
  steps: |
    Update to 4.4.4 or later, whose peer certificates include each member's full DNS name.
  verify: |
    The operator shows DEGRADED False, and etcd's logs stop reporting "failed to dial".
      oc get co etcd
sources:
  - https://bugzilla.redhat.com/show_bug.cgi?id=1830409
  - https://github.com/openshift/cluster-etcd-operator/commit/163cbc3cc
