# yaml-language-server: $schema=../schema.json
id: azure-availability-set-immutable
title: The machine controller tries to change an Azure availability set's fault domains
kind: bug
component: Cloud Compute / Machine API Providers
blocks: no
summary: In a region without zones, the controller asks for more fault domains than the existing availability set has. Azure refuses, so its MachineSet cannot grow.
affected: 4.15.48 to 4.15.51, 4.16.38 to 4.16.41, 4.17.17 to 4.17.31 and 4.18.1 to 4.18.15, in Azure regions without zones
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56380", fixed: 4.20.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56653", fixed: 4.19.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56654", fixed: 4.18.16}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56655", fixed: 4.17.32}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56656", fixed: 4.16.42}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56657", fixed: 4.15.52}
checks:
  machine:
    object: {kind: Machine, namespace: openshift-machine-api, field: status}
    text: &refused "'platformFaultDomainCount' is not allowed"
    with: &set failed to create availability set
  event:
    event: {namespace: openshift-machine-api, reason: FailedCreate}
    text: *refused
    with: *set
match: machine || event
workaround:
  risk: safe
  suggested: true
  steps: |
    Copy the MachineSet under a new name, which gives it a new availability set, and scale that one. Or update to 4.15.52, 4.16.42, 4.17.32, 4.18.16, 4.19.0, 4.20.0 or later.
  verify: |
    New machines reach the phase Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-provider-azure/commit/3dba2f36
  - https://github.com/Azure/AKS/blob/8d1c8909/CHANGELOG.md
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.18.15-NonZonalAzureMachineSetScaling.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
