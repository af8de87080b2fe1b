# yaml-language-server: $schema=../schema.json
id: etcd-slow-disk
title: etcd's disk is too slow
kind: config
component: Etcd
blocks: depends
summary:
  - Writes to disk are taking too long for <all pod>, which delays heartbeats and API requests.
  - Writes to etcd's disk are taking too long, which delays heartbeats and API requests.
explains:
  - {id: etcd-member-unhealthy, same: node}
checks:
  degraded:
    condition: {operator: etcd, is: Degraded=True}
    text: etcd disk metrics exceeded known
  # Any disk stalls once in a while.
  logged:
    log: {namespace: openshift-etcd, container: [etcd, etcd-member]}
    text:
      - slow fdatasync<...> took
      - leader is overloaded likely from slow disk
      - sync duration of <_> expected less than
    near: $cluster-etcd
    count: 3
  # Releases before 4.8 say this of a late heartbeat.
  overloaded:
    log: {namespace: openshift-etcd, container: [etcd, etcd-member]}
    text: &overloaded "etcdserver: server is likely overloaded"
    count: 3
    pasted: false
  alerting:
    alert: {name: [etcdHighFsyncDurations, etcdHighCommitDurations]}
match: any
pasted:
  - text: 'etcd cluster "etcd": 99th percentile <fsync|fync> durations are <#>'
  - text: etcd <log|logs> <...> slow fdatasync
    near: $cluster-etcd
  - text: *overloaded
    near: $cluster-etcd
    count: 2
workaround:
  risk: disruptive
  steps: |
    See how long writes take. The 99th percentile of etcd_disk_wal_fsync_duration_seconds should stay under 10 ms.
      oc logs -n openshift-etcd -c etcd <pod> | grep -E 'fdatasync|slow disk|sync duration'
    Stop whatever else loads that disk, such as backups or other virtual machines. If that is not enough, back up etcd and move it to SSDs of its own, one control-plane node at a time.
  verify: |
    The warnings stop, and the operator shows DEGRADED False.
      oc get co etcd
sources:
  - https://github.com/etcd-io/etcd/blob/c34dc7ee0/server/storage/wal/wal.go
  - https://github.com/etcd-io/etcd/blob/c34dc7ee0/server/etcdserver/raft.go
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/pkg/operator/metriccontroller/fsync_controller.go
  - https://github.com/etcd-io/etcd/blob/v3.3.10/etcdserver/raft.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/scalability_and_performance/recommended-performance-scale-practices/recommended-etcd-practices.txt
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/manifests/0000_90_etcd-operator_03_prometheusrule.yaml
