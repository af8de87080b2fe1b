# yaml-language-server: $schema=../schema.json
id: etcd-quota-exceeded
title: etcd's database is full
kind: class
component: Etcd
blocks: yes
summary: etcd has reached its space quota and refuses writes, so nothing in the cluster can change.
explains: [etcd-member-unhealthy, platform-pod-crash-loop]
affects:
  - {operator: "*", text: database space exceeded}
checks:
  logged:
    log: {namespace: [openshift-kube-apiserver, openshift-apiserver, openshift-*-operator, openshift-cluster-version]}
    text: &full "mvcc: database space exceeded"
    unless: changed from
    near: $cluster-etcd
    within: 15m
  reported:
    condition: {operator: "*", is: [Degraded=True, Available=False]}
    text: *full
    near: $cluster-etcd
  # Alarm 1 is NOSPACE.
  alarm:
    etcd: {file: alarm_list, field: alarms}
    where: item.alarm in [1, 'NOSPACE']
match: logged || reported || alarm
pasted:
  - text: ["mvcc: database space exceeded", "alarm:NOSPACE", alarm NOSPACE raised by peer, message exceeded backend quota]
    unless: alarm disarmed
    near: $cluster-etcd
    unlessThen: alarm disarmed
workaround:
  risk: disruptive
  steps: |
    Defragment one member at a time, the leader last, with a minute between them. Each is unresponsive while it runs.
      oc rsh -n openshift-etcd -c etcdctl ETCD_POD sh -c 'unset ETCDCTL_ENDPOINTS; etcdctl --command-timeout=60s --endpoints=https://localhost:2379 defrag'
    Then let etcd accept writes again.
      oc rsh -n openshift-etcd -c etcdctl ETCD_POD etcdctl alarm disarm
    Find the kind of object that filled it, and delete those that are not needed.
      oc get --raw /metrics | grep -E '^(apiserver_storage_objects|etcd_object_counts)' | sort -k2 -g | tail
    Deleting frees nothing until the history is compacted. If the alarm returns, compact to the current revision, then defragment and disarm again.
      oc rsh -n openshift-etcd -c etcdctl ETCD_POD etcdctl endpoint status -w fields | grep Revision
      oc rsh -n openshift-etcd -c etcdctl ETCD_POD etcdctl compact REVISION
  verify: |
    No alarm is listed.
      oc rsh -n openshift-etcd -c etcdctl ETCD_POD etcdctl alarm list
sources:
  - https://github.com/etcd-io/etcd/blob/c34dc7ee0/api/v3rpc/rpctypes/error.go
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-etcd-operator/etcdDatabaseQuotaLowSpace.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/scalability_and_performance/recommended-performance-scale-practices/recommended-etcd-practices.txt
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/vendor/go.etcd.io/etcd/server/v3/etcdserver/server.go
