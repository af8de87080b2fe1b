# yaml-language-server: $schema=../schema.json
id: node-pleg-unhealthy
title: A kubelet gets no answer from its container runtime
kind: class
component: Node / Kubelet
blocks: yes
summary:
  - The kubelet on <all node> has been unable to list its containers for minutes, so it reports that PLEG is not healthy.
  - A kubelet has been unable to list its containers for minutes, so it reports that PLEG is not healthy.
checks:
  unready:
    condition: {kind: Node, is: Ready=False}
    text: &stalled "PLEG is not healthy: pleg was last seen active"
  master:
    condition: {operator: "*", is: Degraded=True}
    text: node "<node>" not ready since <...> pleg was last seen active
  logged:
    journal: {unit: kubelet}
    text: *stalled
    count: 3
    within: 15m
match: any
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Look for what slows the runtime: too many pods, no free memory, or a hung mount. Move load off the node.
      oc adm top node <node>
      oc adm node-logs <node> -u crio --tail=200
    Then restart the runtime and the kubelet, or reboot the node if they hang.
      ssh core@<node> sudo systemctl restart crio kubelet
  verify: |
    The node shows Ready, and stays so.
      oc get node <node> --watch
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/kubelet/pleg/generic.go
