# yaml-language-server: $schema=../schema.json
id: whereabouts-version-annotation-missing
title: The network operator never reports its new version, for want of an annotation
kind: bug
component: Networking / cluster-network-operator
blocks: yes
summary: The whereabouts-token-watcher DaemonSet has no release.openshift.io/version annotation, so the network operator never counts it as updated.
affected: updates to 4.18.22, with Whereabouts
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-57643", fixed: 4.20.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60095", branch: "4.19"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60795", fixed: 4.18.24}
checks:
  unversioned:
    object: {kind: DaemonSet, namespace: openshift-multus, name: whereabouts-token-watcher}
    where: '!object.metadata.?annotations[?"release.openshift.io/version"].hasValue()'
    for: 30m
    pasted: false
  updating:
    cluster: {updating: true}
  affected:
    cluster: {version: 4.18.0 to 4.18.23}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.18.24, 4.20.0 or later.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    The operator shows the new version.
      oc get co network
sources:
  - https://github.com/openshift/cluster-network-operator/commit/124435063
  - https://github.com/openshift/cluster-network-operator/blob/7aecd65a8/pkg/controller/statusmanager/pod_status.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
