# yaml-language-server: $schema=../schema.json
id: ibmcloud-security-group-any-protocol
title: The machine controller cannot read IBM Cloud security groups that allow any protocol
kind: bug
component: Cloud Compute / Machine API Providers
blocks: no
summary: The controller's IBM Cloud library fails on a rule whose protocol is "any". It then finds no security group at all, and new machines stay in Provisioning.
affected: IBM Cloud
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-71220", branch: "4.22"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-77445", fixed: 4.21.9}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-81317", fixed: 4.20.18}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-81483", fixed: 4.19.28}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-81647", fixed: 4.18.38}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-81667", branch: "4.17"}
checks:
  failed:
    object: {kind: Machine, namespace: openshift-machine-api, field: status}
    text: could not retrieve security group ids of names
    capture: &set {set: 'object.metadata.labels["machine.openshift.io/cluster-api-machineset"]'}
  # A misspelt name gives the same words, but then no machine of the set runs.
  worked:
    object: {kind: Machine, namespace: openshift-machine-api}
    where: object.status.phase == "Running"
    capture: *set
    shares: failed.set
    supporting: true
  affected:
    cluster: {version: [4.18.0 to 4.18.37, 4.19.0 to 4.19.27, 4.20.0 to 4.20.17, 4.21.0 to 4.21.8]}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Look in the VPC for security group rules whose protocol is "any". Replace each with rules for named protocols, or update to 4.18.38, 4.19.28, 4.20.18, 4.21.9 or later.
      ibmcloud is security-group-rules GROUP
  verify: |
    New machines reach the phase Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-provider-ibmcloud/commit/4deb3dd4
  - https://github.com/openshift/machine-api-provider-ibmcloud/blob/bdbc75c1/pkg/actuators/client/client.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt
