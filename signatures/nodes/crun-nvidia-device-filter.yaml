# yaml-language-server: $schema=../schema.json
id: crun-nvidia-device-filter
title: NVIDIA's container hook fails under crun 1.23
kind: bug
component: Node / CRI-O
blocks: no
summary: Under crun 1.23, NVIDIA's hook is denied the right to load its eBPF program, so containers that use a GPU do not start.
affected: 4.18.22 and 4.18.23, with the NVIDIA GPU Operator
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60663", fixed: 4.18.24}
checks:
  waiting:
    container: {waiting: "*"}
    text: &refused error executing hook <...>/nvidia-container-runtime-hook
  event:
    event: {reason: Failed}
    text: *refused
  affected:
    cluster: {version: 4.18.22 to 4.18.23}
    required: true
match: (waiting || event) && affected
workaround:
  risk: disruptive
  steps: |
    On each GPU node, set no-cgroups = true in the toolkit's configuration, or update to 4.18.24 or later.
      oc debug node/<node> -- chroot /host vi /var/usrlocal/nvidia/toolkit/.config/nvidia-container-runtime/config.toml
  verify: |
    The GPU pods run.
      oc get pods -n <namespace>
sources:
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.18.23-CrunConflictsWithNVIDIA.yaml
  - https://github.com/openshift/cincinnati-graph-data/commit/2bb1fd37b
  - https://github.com/NVIDIA/gpu-operator/issues/1598
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
