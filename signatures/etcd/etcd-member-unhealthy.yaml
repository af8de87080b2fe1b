# yaml-language-server: $schema=../schema.json
id: etcd-member-unhealthy
title: An etcd member is unhealthy
kind: class
component: Etcd
blocks: yes
transient: true
generic: true
summary:
  - etcd has <available> of <members> members available, and the one on <node> is unhealthy.
  - The etcd operator reports an unhealthy member.
checks:
  degraded:
    condition: {operator: etcd, is: Degraded=True}
    text: <#available> of <#members> members are available, <node> is unhealthy
  alerting:
    alert: {name: etcdMembersDown}
  # The operator's word counts for nothing if etcdctl reached every member.
  answering:
    etcd: {file: endpoint_health}
    where: size(object) >= 3 && object.all(endpoint, endpoint.health)
    supporting: true
    required: true
match: (degraded || alerting) && !answering
pasted:
  - text: EtcdMembers_UnhealthyMembers
    unless: <has|have> not started
  - text: which is not fault tolerant
    with: Healthy:false
  - text: 'etcd cluster "etcd": members are down'
  # Early 4.4 lists the members, and leaves a list empty where there are none.
  - text: "EtcdMembersDegraded: <node> members are unhealthy"
workaround:
  risk: disruptive
  steps: |
    See that the member's machine is running, and why the member stopped.
      oc logs -n openshift-etcd -c etcd etcd-<node>
    If it cannot be repaired, back up etcd and replace the member.
  verify: |
    The operator shows DEGRADED False.
      oc get co etcd
sources:
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/pkg/etcdcli/health.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/backup_and_restore/control_plane_backup_and_restore/replacing-unhealthy-etcd-member.txt
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-etcd-operator/etcdMembersDown.md
  - https://github.com/openshift/cluster-etcd-operator/blob/b4786ae33/manifests/0000_90_etcd-operator_03_prometheusrule.yaml
