# yaml-language-server: $schema=../schema.json
id: platform-pod-oom-killed
title: A platform container ran out of memory
kind: class
component: Node / Kubelet
blocks: depends
# A pod remembers its last end for as long as it lives.
advisory: "!recent && !crashing"
summary:
  - The kernel killed a container of <all pod> for lack of memory.
  - The kernel killed a platform container for lack of memory.
checks:
  killed:
    container: &killed {namespace: openshift-*, terminated: OOMKilled}
    pasted: false
  recent:
    container: *killed
    within: 24h
    supporting: true
    pasted: false
  crashing:
    container: {namespace: openshift-*, waiting: CrashLoopBackOff}
    shares: killed.pod
    supporting: true
    pasted: false
match: killed
pasted:
  # A paste must show that the pod is the platform's: by its namespace, its image or its name.
  - text: &row <pod> <0|1|2|3|4|5|6|7|8>/<#> <Init:|>OOMKilled
    with: <openshift|kube-apiserver|kube-controller-manager|etcd-master|etcd-operator|cluster-version-operator|machine-config|machine-api|ovnkube|multus|router-default|ingress-operator|dns-default|prometheus-k8s|alertmanager-main|catalog-operator>-<...> OOMKilled
    unless: hello-openshift
  - text: [*row, &reason "<reason:|reason=|cause/> OOMKilled"]
    near: $platform-namespace
  - text: *reason
    near: $platform-pod
  - text: '<pod|pods>/<pod> container<=|> "<container>" is terminated: OOMKilled'
workaround:
  risk: disruptive
  suggested: true
  steps: |
    See whether the container reached a limit of its own, or its node ran out.
      oc describe pod -n <namespace> <pod>
      oc adm top nodes
    Give the node more memory, or reduce the load on it. If the container's use climbs steadily under an even load, it is leaking: report that, with a graph of container_memory_working_set_bytes.
  verify: |
    The pod's restart count stops rising.
      oc get pod -n <namespace> <pod>
sources:
  - https://kubernetes.io/docs/tasks/configure-pod-container/assign-memory-resource/
  - https://github.com/openshift/cluster-kube-apiserver-operator/blob/c813e820b/vendor/github.com/openshift/library-go/pkg/operator/staticpod/controller/staticpodstate/staticpodstate_controller.go
