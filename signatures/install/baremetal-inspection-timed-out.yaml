# yaml-language-server: $schema=../schema.json
id: baremetal-inspection-timed-out
title: A bare-metal host never reported back from inspection
kind: class
component: Bare Metal Hardware Provisioning / ironic
blocks: no
summary:
  - The BMC took its orders, but the inspection agent on <all host.name> never called Ironic. The host did not boot the agent's image, or cannot reach Ironic from it.
  - The BMC took its orders, but the host's inspection agent never called Ironic. The host did not boot the agent's image, or cannot reach Ironic from it.
generic: true
checks:
  host:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: timeout reached while inspecting the node
    near: $baremetal-install
workaround:
  risk: safe
  suggested: true
  steps: |
    Watch the host's console while it boots. If it does not boot from the network, check that bootMACAddress is that of the interface on the provisioning network, and that PXE is on for that interface alone. If the agent starts, check that it gets an address and can reach Ironic.
  verify: |
    The host goes from inspecting to available.
      oc get baremetalhosts -n openshift-machine-api
sources:
  - https://github.com/openshift/installer/blob/516c1c594/pkg/terraform/diagnose.go
  - https://github.com/metal3-io/metal3-docs/blob/c610a1f78/docs/user-guide/src/troubleshooting.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
