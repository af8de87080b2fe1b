# yaml-language-server: $schema=../schema.json
id: azure-spot-in-availability-set
title: Azure spot machines are put in an availability set
kind: bug
component: Cloud Compute / Machine API Providers
blocks: no
summary: In a region without zones, the controller puts every machine in an availability set, and Azure allows no spot instance in one.
affected: Azure regions without zones
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-25940", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-29007", branch: "4.15"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-29152", branch: "4.14"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-29906", branch: "4.13"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-30809", branch: "4.12"}
checks:
  machine:
    object: {kind: Machine, namespace: openshift-machine-api, field: status}
    text: Azure Spot Virtual Machine is not supported in Availability Set
    with: failed to create vm
    # A set that the user named is the user's mistake.
    where: '!has(object.spec.providerSpec.value.availabilitySet)'
workaround:
  risk: safe
  suggested: true
  steps: |
    Remove spotVMOptions from the MachineSet and delete its failed machines, or update to the latest release of your minor version.
      oc edit machinesets.machine.openshift.io -n openshift-machine-api MACHINESET
  verify: |
    New machines reach the phase Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-provider-azure/commit/503e6e59
  - https://github.com/MicrosoftDocs/azure-compute-docs/blob/59b79ab9/articles/virtual-machines/error-codes-spot.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/machine-api-provider-azure/blob/503e6e59/pkg/cloud/azure/actuators/machine/reconciler.go
