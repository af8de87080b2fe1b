# yaml-language-server: $schema=../schema.json
id: operator-go-panic
title: A platform component panicked
kind: class
component: Unknown
blocks: depends
generic: true
summary:
  - A Go panic is in the log of <all pod>. The first frame outside the runtime and k8s.io shows whose bug it is.
  - A Go program of the platform panicked. The first frame outside the runtime and k8s.io shows whose bug it is.
symptomOf:
  - {id: cvo-risk-cache-panic, same: pod}
  - {id: etcd-operator-health-check-panic, same: pod}
  - {id: kube-state-metrics-timezone-panic, same: pod}
  - {id: network-operator-scheme-race, same: pod}
  - {id: oauth-idp-name-space-panic, same: pod}
  - {id: registry-azure-path-fix-client-id, same: pod}
checks:
  # The Z ends the line's timestamp.
  panicked:
    log: {namespace: openshift-*}
    text: [Observed a panic, "<#>Z panic:", "<#>Z fatal error:"]
    then: &trace goroutine <...> [running
    # API servers end a request that has timed out by panicking, on purpose.
    unless: &deliberate [killing connection/stream, "net/http: abort Handler"]
    pasted: false
  crashing:
    container: {namespace: openshift-*, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
    pasted: false
match: panicked || panicked.ever && crashing
pasted:
  - text: ["panic:", "fatal error:", Observed a panic]
    then: *trace
    unless: *deliberate
    # A test, or a tool that somebody built at home.
    unlessNear: &unreleased [testing.tRunner, _testmain.go, &workstation /<home|Users>/<...>.go:<#>]
    # Every controller has k8s.io frames, and the two clients are no part of a cluster.
    near: &platform
      - github.com/openshift/<cluster|machine|cloud|library|api|oauth|openshift|console|service|router|sdn|hypershift|insights|kubernetes|csi|route>
      - github.com/openshift/<_>-operator
      - <github.com/|-n|namespace|namespace:|pods/|lease> openshift-
      - openshift-<_> namespace
      - <kube-apiserver|kube-controller-manager|kube-scheduler|kube-state-metrics|k8s.io/kubernetes/>
      - $cluster-etcd
      - <operator-lifecycle-manager|operator-framework-olm|ovn-kubernetes/|multus>
  - text: [".go:<#>] Observed a panic", "Observed a panic: <_>"]
    near: *platform
    unless: *deliberate
    unlessNear: *unreleased
  # The paste begins in the middle of the stack.
  - text: runtime/panic.go
    then: github.com/openshift/<cluster|machine|cloud|library|oauth|openshift>
    near: *trace
    unlessNear: [testing.tRunner, _testmain.go, *workstation, killing connection/stream, "net/http: abort Handler"]
  - text: "panic: runtime error"
    then: signal SIGSEGV
    near: github.com/openshift/<cluster|machine|cloud|library|oauth|openshift>
    unlessNear: *unreleased
  # With no frames but those of Kubernetes, nothing says that it is somebody else's.
  - text: ".go:<#>] Observed a panic"
    unless: *deliberate
    unlessThen: [github.com/, <controllers|controller|main>.<_>.Reconcile, /go/src/, /go/pkg/mod/, /workspace/]
workaround:
  risk: safe
  suggested: true
  steps: |
    No one workaround fits, and the container restarts by itself. Save the whole trace, and search for a bug that has its first frame outside the runtime and k8s.io. If there is none, report it to that component.
      oc logs -n <namespace> <pod> -c <container> --previous
  verify: |
    The pod's restart count stops rising.
      oc get pod -n <namespace> <pod>
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/k8s.io/apimachinery/pkg/util/runtime/runtime.go
