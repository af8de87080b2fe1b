# yaml-language-server: $schema=../schema.json
id: mcd-local-os-image-rejected
title: The image policy rejects a node's own copy of its new operating system
kind: bug
component: Machine Config Operator
blocks: yes
summary:
  - The new OS image is already on <all node>, so the daemon rebases from local storage, which the cluster's image policy forbids.
  - The new OS image is already on a node, so the daemon rebases from local storage, which the cluster's image policy forbids.
affected: 4.19.12 to 4.19.15 and 4.20.0, with a restrictive image policy
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-62510", branch: "4.21"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-62803", fixed: 4.20.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-62788", fixed: 4.19.16}
explains:
  - {id: mcd-os-update-failed, same: node}
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, failed to update OS]}
checks:
  rejected:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: failed to update OS from local storage
    with: is rejected by policy
  # With the fix, only a pool with pinned images gets here, which is as designed.
  affected:
    cluster: {version: [4.19.12 to 4.19.15, 4.20.0]}
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.19.16, 4.20.1 or later. There the daemon pulls the image from its registry, unless the pool has a PinnedImageSet.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    Every pool shows DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/commit/54f014f35
  - https://github.com/openshift/machine-config-operator/blob/673c0bd6b/pkg/daemon/update.go
  - https://github.com/openshift/machine-config-operator/blob/673c0bd6b/vendor/github.com/containers/image/v5/signature/policy_eval_simple.go
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.19.15-OSUpdateFailureDueToImagePullPolicy.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.20.0-OSUpdateFailureDueToImagePullPolicy.yaml
  - https://github.com/openshift/cincinnati-graph-data/commit/12ae5a045
