# yaml-language-server: $schema=../schema.json
id: openstack-machine-fails-on-api-blip
title: A brief API failure fails a new OpenStack machine for good
kind: bug
component: Cloud Compute / Machine API Providers
blocks: no
summary:
  - The controller could not fetch the user data of <machine>, and marked the machine Failed instead of trying again.
  - The controller could not fetch the user data of a new machine, and marked the machine Failed instead of trying again.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-33954", branch: "4.17"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-34158", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-34665", fixed: 4.15.21}
checks:
  failed:
    object: {kind: Machine, namespace: openshift-machine-api, field: status}
    text: 'error creating bootstrap for <machine>:'
    with: dial tcp
workaround:
  risk: safe
  suggested: true
  steps: |
    Delete the machine, and its MachineSet makes another. Then update to 4.15.21, 4.16.0 or later.
      oc delete machines.machine.openshift.io -n openshift-machine-api <machine>
  verify: |
    New machines reach the phase Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-provider-openstack/commit/200d5b70
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
