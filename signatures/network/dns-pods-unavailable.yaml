# yaml-language-server: $schema=../schema.json
id: dns-pods-unavailable
title: The DNS operator reports trouble with its pods
kind: class
component: Networking / DNS
blocks: yes
generic: true
summary:
  - Only <ready> of <wanted> dns-default pods are ready, so pods may be unable to resolve names.
  - The DNS operator says that its pods are degraded or unavailable, so pods may be unable to resolve names.
affects:
  - {operator: "*", text: lookup <_> on <_>:53}
checks:
  unavailable:
    condition: {operator: dns, is: [Degraded=True, Available=False]}
    text:
      - No <DNS|CoreDNS> pods are <available|desired>
      - Too many DNS pods are unavailable
      - Too many unavailable CoreDNS pods
      - DNS "default" is unavailable
      - No DNS DaemonSets available
  # Many releases keep the detail on the DNS object, and say only this. They say it
  # for a moment in an ordinary rollout too.
  degraded:
    condition: &degraded {operator: dns, is: Degraded=True}
    text: [DNS default is degraded, Not all desired DNS DaemonSets available]
    unless: [IP address, with Reconciling]
  lasting:
    condition: *degraded
    for: 10m
    supporting: true
  lookups:
    condition: {operator: "*", is: [Degraded=True, Available=False]}
    text: lookup <_> on <_>:53
    supporting: true
  # The operator's word counts for nothing against the DaemonSet's own status.
  complete:
    object: &pods {kind: DaemonSet, namespace: openshift-dns, name: dns-default, field: status}
    where: item.desiredNumberScheduled > 0 && item.numberReady == item.desiredNumberScheduled
    supporting: true
    required: true
  short:
    object: *pods
    where: item.numberReady < item.desiredNumberScheduled
    capture: {ready: item.numberReady, wanted: item.desiredNumberScheduled}
    supporting: true
match: (unavailable || degraded && (lasting || lookups)) && !complete
pasted:
  - text: [DNSDegraded, dns is unavailable (DNSUnavailable)]
    unless: IP address
workaround:
  risk: safe
  suggested: true
  steps: |
    Find the pods that are not ready, and see why.
      oc get pods -n openshift-dns -o wide
      oc describe pod -n openshift-dns POD
    If they share a node, repair that node or its pod network. If none is scheduled, let the DNS pods tolerate your nodes' taints, under spec.nodePlacement.
      oc edit dns.operator default
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co dns
sources:
  - https://github.com/openshift/cluster-dns-operator/blob/4b8ae499/pkg/operator/controller/dns_status.go
  - https://github.com/openshift/cluster-dns-operator/blob/f8387b7d9/pkg/operator/controller/status.go
  - https://github.com/openshift/cluster-dns-operator/blob/4b8ae4994/pkg/operator/controller/status/controller.go
