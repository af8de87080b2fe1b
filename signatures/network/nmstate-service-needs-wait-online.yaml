# yaml-language-server: $schema=../schema.json
id: nmstate-service-needs-wait-online
title: A node's NMState configuration is skipped when NetworkManager-wait-online fails
kind: bug
component: Networking / kubernetes-nmstate
blocks: depends
summary: nmstate.service requires NetworkManager-wait-online.service. Where that fails, the host network, such as a custom br-ex, is never configured.
affected: 4.16.46 to 4.16.49, 4.17.38 to 4.17.40, 4.18.22 to 4.18.24 and 4.19.8 to 4.19.13, on bare metal
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-61695", branch: "4.21"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-61824", fixed: 4.20.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-61835", fixed: 4.19.14}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-61840", fixed: 4.18.25}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-61859", fixed: 4.17.41}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-61869", fixed: 4.16.50}
checks:
  skipped:
    journal: {unit: nmstate}
    text: Dependency failed for Apply nmstate on-disk state
  affected:
    cluster: {version: [4.16.46 to 4.16.49, 4.17.38 to 4.17.40, 4.18.22 to 4.18.24, 4.19.8 to 4.19.13]}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    On the node's console, apply the configuration as the service would, and then update to 4.16.50, 4.17.41, 4.18.25, 4.19.14, 4.20.0 or later.
      sudo nmstatectl service
  verify: |
    The node has its bridge, and becomes Ready.
      oc get nodes
sources:
  - https://github.com/openshift/machine-config-operator/commit/157956c56
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.19.13-NMStateServiceFailure.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.17.40-NMStateServiceFailure.yaml
  - https://github.com/redhat-plumbers/systemd-rhel8/blob/92124e84be/src/core/job.c
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
