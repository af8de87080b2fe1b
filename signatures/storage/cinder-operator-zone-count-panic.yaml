# yaml-language-server: $schema=../schema.json
id: cinder-operator-zone-count-panic
title: The Cinder driver's operator crashes when compute has more zones than storage
kind: bug
component: Storage
blocks: yes
summary: The cloud has more compute availability zones than volume zones. The operator panics as it compares them, and Cinder volumes cannot be created or deleted.
affected: 4.14.29, 4.14.30 and 4.15.15 to 4.15.18, on OpenStack
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-34870", branch: "4.17"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-34882", fixed: 4.16.0-rc.5}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-34927", fixed: 4.15.19}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-35337", fixed: 4.14.31}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
affects:
  - {operator: storage, text: OpenStackCinder<...>}
checks:
  panicked:
    log: {namespace: openshift-cluster-csi-drivers, pod: openstack-cinder-csi-driver-operator-*}
    text: index out of range
    then: config.enableTopologyFeature
  crashing:
    container: {namespace: openshift-cluster-csi-drivers, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.14.31, 4.15.19 or later.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    The operator shows AVAILABLE True and DEGRADED False.
      oc get co storage
sources:
  - https://github.com/openshift/openstack-cinder-csi-driver-operator/commit/d6e7a36e
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.14.30-OpenStackAvailabilityZoneOutOfRange.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.15.18-OpenStackAvailabilityZoneOutOfRange.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.16.0-rc.4-OpenStackAvailabilityZoneOutOfRange.yaml
