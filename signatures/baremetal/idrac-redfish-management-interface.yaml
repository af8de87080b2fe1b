# yaml-language-server: $schema=../schema.json
id: idrac-redfish-management-interface
title: Hosts with an idrac-redfish address cannot be registered
kind: bug
component: Bare Metal Hardware Provisioning / baremetal-operator
blocks: no
summary: For the idrac-redfish driver, the operator gives Ironic "ipxe" as the management interface, and there is none of that name.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-37261", fixed: 4.17.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-37262", fixed: 4.16.7}
checks:
  refused:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: "Could not find the following interface in the 'ironic.hardware.interfaces.management' entrypoint: ipxe"
workaround:
  risk: safe
  suggested: true
  steps: |
    Update to 4.16.7, 4.17.0 or later. Until then, begin the host's BMC address with idrac-virtualmedia:// or redfish://.
  verify: |
    The host shows no error.
      oc get baremetalhosts -A
sources:
  - https://github.com/openshift/baremetal-operator/commit/8422f3a72
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
