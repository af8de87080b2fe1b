# yaml-language-server: $schema=../schema.json
id: node-disk-pressure
title: A node is running out of disk space
kind: class
component: Node / Kubelet
blocks: depends
summary:
  - The disk of <all node> is nearly full, so the kubelet evicts pods and takes no new ones.
  - A node's disk is nearly full, so its kubelet evicts pods and takes no new ones.
affects:
  - {operator: "*", text: [disk-pressure, DiskPressure, ephemeral-storage]}
checks:
  pressure:
    condition: {kind: Node, is: DiskPressure=True}
  evicting:
    event: {reason: Evicted}
    text:
      - "The node was low on resource: ephemeral-storage"
      - "The node had condition: [DiskPressure]"
    within: 30m
match: any
pasted:
  - text: kubelet has disk pressure
  - text:
      - NodeHasDiskPressure
      - "<Taints:|had taint|untolerated taint> node.kubernetes.io/disk-pressure"
      - node(s) had disk pressure
      - Node <node> has disk pressure
      - <node> has active Condition DiskPressure
      - <Attempting to reclaim|must evict pod(s) to reclaim|must evict pod(s) to reclaim resourceName=> ephemeral-storage
    unlessThen: "Node <node> status is now: NodeHasNoDiskPressure"
workaround:
  risk: safe
  steps: |
    See what fills the disk.
      oc debug node/<node> -- chroot /host du -xh --max-depth=3 --threshold=1G /var
    Remove unused images and old journal entries. If it fills again, enlarge the disk, or limit the ephemeral storage of the pods at fault.
      oc debug node/<node> -- chroot /host sh -c 'crictl rmi --prune; journalctl --vacuum-size=500M'
    A node under pressure may refuse the debug pod. Use SSH then.
  verify: |
    DiskPressure turns False, about five minutes after space is freed.
      oc describe node <node>
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/kubelet/nodestatus/setters.go
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/kubelet/eviction/helpers.go
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-monitoring-operator/NodeFilesystemSpaceFillingUp.md
  - https://github.com/openshift/cluster-monitoring-operator/blob/f581865b4/assets/control-plane/prometheus-rule.yaml
