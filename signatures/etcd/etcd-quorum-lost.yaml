# yaml-language-server: $schema=../schema.json
id: etcd-quorum-lost
title: etcd has lost its quorum
kind: class
component: Etcd
blocks: yes
summary:
  - Most etcd members are down, among them the one on <node>, so the API cannot store anything.
  - etcd has no leader, because most of its members are down or cannot reach each other.
explains: [etcd-member-unhealthy, platform-pod-crash-loop]
symptomOf:
  - {id: node-not-ready, same: node}
  - etcd-peer-cert-san-mismatch
affects:
  - {operator: "*", text: ["etcdserver: no leader", "etcdserver: request timed out"]}
checks:
  minority:
    condition: &unavailable {operator: etcd, is: Available=False}
    text: [<0|1> of 3 members are available, <0|1|2> of 5 members are available]
  noQuorum:
    condition: {<<: *unavailable, reason: EtcdMembers_NoQuorum}
  # Without a quorum the operator may be unable to write its condition.
  leaderless:
    log: {namespace: openshift-kube-apiserver}
    text: &leaderless "etcdserver: no leader"
    count: 10
    within: 10m
    pasted: false
  members:
    condition: *unavailable
    text: ", <node> is unhealthy"
    near: members are available
    supporting: true
  alerting:
    alert: {name: etcdInsufficientMembers}
match: minority || noQuorum || leaderless || alerting
pasted:
  - text: [EtcdMembers_NoQuorum, "reason: NoQuorum", "Error from server<:|: rpc error: code = Unavailable desc => etcdserver: no leader"]
  # The last column of etcdctl endpoint status.
  - text: *leaderless
    with: Failed to get the status of endpoint
    near: $cluster-etcd
  # Every election logs this once, as watches end.
  - text: *leaderless
    unless: "ended with:"
    near: $cluster-etcd
    count: 2
  - text: [etcd is reporting fewer instances are available than are needed, 'etcd cluster "etcd": insufficient members']
workaround:
  risk: data-loss
  steps: |
    First bring the failed control-plane hosts back: power them on, or repair their network. etcd then recovers by itself, and nothing is lost. On each host, see why its member stopped.
      sudo crictl ps -a --name '^etcd$'
      sudo crictl logs CONTAINER_ID
    Only if a majority cannot be recovered, follow the disaster recovery procedure for your version. Restoring a backup discards everything written since it was taken.
  verify: |
    A majority of the endpoints is healthy.
      oc rsh -n openshift-etcd -c etcdctl ETCD_POD etcdctl endpoint health --cluster
sources:
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/pkg/operator/etcdmemberscontroller/etcdmemberscontroller.go
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-etcd-operator/etcdInsufficientMembers.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/backup_and_restore/control_plane_backup_and_restore/disaster_recovery/quorum-restoration.txt
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/manifests/0000_90_etcd-operator_03_prometheusrule.yaml
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/pkg/etcdcli/health.go
  - https://github.com/etcd-io/etcd/blob/c34dc7ee0/api/v3rpc/rpctypes/error.go
