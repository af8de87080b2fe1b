# yaml-language-server: $schema=../schema.json
id: redfish-storage-controller-name
title: RAID cannot be configured where a storage controller has no name
kind: bug
component: Bare Metal Hardware Provisioning / ironic
blocks: no
summary: Ironic demands a Name of each storage controller. Redfish does not, and some iLO 5 machines give none.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-38077", branch: "4.18"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-38465", fixed: 4.17.0}
checks:
  refused:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: The attribute StorageControllers/Name is missing from the resource
workaround:
  risk: safe
  suggested: true
  steps: |
    Update to 4.17.0 or later. Until then, configure RAID in the BMC, and remove spec.raid from the host.
  verify: |
    The host shows no error.
      oc get baremetalhosts -A
sources:
  - https://github.com/openshift/ironic-image/commit/339c52c
  - https://github.com/openstack/sushy/commit/c589fae
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
