# yaml-language-server: $schema=../schema.json
id: node-clock-skew
title: Control-plane clocks disagree
kind: config
component: Etcd
blocks: depends
summary:
  - The clock of a peer is over a second away from that of <pod>.
  - etcd finds the clocks of its members over a second apart.
checks:
  drift:
    log: {namespace: openshift-etcd, container: [etcd, etcd-member]}
    text: [prober found high clock drift, the clock difference against peer]
    near: $cluster-etcd
    count: 2
    within: 15m
workaround:
  risk: disruptive
  steps: |
    On each control-plane node, see whether chronyd has a source. One line should begin with ^*.
      oc debug node/NODE -- chroot /host chronyc sources
    Where none does, restart chronyd.
      oc debug node/NODE -- chroot /host systemctl restart chronyd
    If it still has no source, let the nodes reach their time servers on UDP port 123. Naming other servers in /etc/chrony.conf takes a MachineConfig, which reboots the nodes one at a time.
  verify: |
    Each node is within milliseconds of NTP time, and etcd stops warning.
      oc debug node/NODE -- chroot /host chronyc tracking
sources:
  - https://github.com/etcd-io/etcd/blob/c34dc7ee0/server/etcdserver/api/rafthttp/probing_status.go
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-monitoring-operator/NodeClockNotSynchronising.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
