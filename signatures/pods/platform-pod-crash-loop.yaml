# yaml-language-server: $schema=../schema.json
id: platform-pod-crash-loop
title: A platform container keeps crashing
kind: class
component: Unknown
blocks: depends
transient: true
generic: true
summary:
  - A container of <all pod> is in CrashLoopBackOff.
  - A platform container is in CrashLoopBackOff.
symptomOf:
  - {id: platform-pod-oom-killed, same: pod}
checks:
  crashing:
    container: {namespace: openshift-*, waiting: CrashLoopBackOff}
    pasted: false
pasted:
  - text:
      - back-off <#>m<#>s restarting failed container=<container> pod=<pod>_openshift-
      # The bootstrap machine's control plane.
      - back-off <#>m<#>s restarting failed container=<container> pod=bootstrap-<_>_kube-system
      - 'pod/<pod> container "<container>" is waiting: CrashLoopBackOff'
      - <container is|containers are> crashlooping in <pod> pod
      - 'pods/<pod> container="<container>" is waiting: "CrashLoopBackOff"'
      # The alert, in today's wording and in that of 4.9 and earlier.
      - 'Pod openshift-<_>/<...> is in waiting state (reason: "CrashLoopBackOff")'
      - Pod openshift-<_>/<...> is restarting <_> times
      - <pod|pods> in <the |namespace |>openshift-<_> <namespace |><is|are> in CrashLoopBackOff
  # The event outlives the trouble.
  - text: Back-off restarting failed container <container> in pod <pod>_openshift-
    near: [CrashLoopBackOff, crash <loop|loops|looping>, keeps <crashing|restarting>]
    unlessNear: "State: Running"
    unlessThen: <pod> <1/1|2/2|3/3|4/4|5/5|6/6> Running
  # A paste must show that the pod is the platform's: by its namespace, its image or its name.
  - text: &row <pod> <0|1|2|3|4|5|6|7|8>/<#> <Init:|>CrashLoopBackOff
    with: <openshift|kube-apiserver|kube-controller-manager|etcd-master|etcd-operator|cluster-version-operator|machine-config|machine-api|ovnkube|multus|router-default|ingress-operator|dns-default|prometheus-k8s|alertmanager-main|catalog-operator>-<...> CrashLoopBackOff
    unless: hello-openshift
    # A pod in a long loop also runs for a moment between crashes.
    unlessThen: &running <pod> <1/1|2/2|3/3|4/4|5/5|6/6|7/7|8/8> Running <0|1|2|3|4>
  - text: *row
    with: <certified-operators|community-operators|redhat-operators|redhat-marketplace|marketplace-operator>-<...> CrashLoopBackOff
    unlessThen: *running
  - text: *row
    unlessThen: *running
    near: $platform-namespace
  - text: "reason<:|=> CrashLoopBackOff"
    near: [$platform-namespace, $platform-pod]
workaround:
  risk: safe
  suggested: true
  steps: |
    No one workaround fits. Read how the last run ended, and fix or report that error.
      oc logs -n <namespace> <pod> -c <container> --previous
      oc describe pod -n <namespace> <pod>
  verify: |
    The pod is Running, and its restart count stops rising.
      oc get pod -n <namespace> <pod>
sources:
  - https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/kubernetes/pkg/kubelet/kuberuntime/kuberuntime_manager.go
  - https://github.com/openshift/cluster-monitoring-operator/blob/f581865b4/assets/control-plane/prometheus-rule.yaml
  - https://github.com/openshift/cluster-kube-apiserver-operator/blob/c813e820b/vendor/github.com/openshift/library-go/pkg/operator/staticpod/controller/staticpodstate/staticpodstate_controller.go
  - https://github.com/openshift/cluster-authentication-operator/blob/f3df4f5b2/vendor/github.com/openshift/library-go/pkg/apps/deployment/status.go
  - https://github.com/slauger/hcloud-okd4/issues/19
