# yaml-language-server: $schema=../schema.json
id: ovn-northd-inactive
title: OVN's northd has stopped working
kind: class
component: Networking / ovn-kubernetes
blocks: depends
summary: "Nothing turns OVN's logical network into flows. Running pods keep their connections, but new pods and policies get none: on one node from 4.14, and everywhere before."
transient: true
checks:
  alerting:
    alert: {name: OVNKubernetesNorthdInactive}
    pasted: false
workaround:
  risk: disruptive
  steps: |
    Make northd exit, so that its container starts again. POD is the node's ovnkube-node pod, or before 4.14 an ovnkube-master pod. If that does not help, delete the pod.
      oc exec -n openshift-ovn-kubernetes POD -c northd -- ovn-appctl -t ovn-northd exit
  verify: |
    Its status is active.
      oc exec -n openshift-ovn-kubernetes POD -c northd -- ovn-appctl -t ovn-northd status
sources:
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-network-operator/OVNKubernetesNorthdInactive.md
  - https://github.com/openshift/cluster-network-operator/blob/2a6a57fef/bindata/network/ovn-kubernetes/common/alert-rules.yaml
