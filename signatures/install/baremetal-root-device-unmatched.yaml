# yaml-language-server: $schema=../schema.json
id: baremetal-root-device-unmatched
title: No disk of a bare-metal host fits its root device hints
kind: config
component: Bare Metal Hardware Provisioning / ironic
blocks: no
summary: The host's rootDeviceHints match none of its disks. Names such as /dev/sda change between machines and boots, and may go to an empty card slot.
checks:
  host:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: [No suitable device was found for deployment using these hints, No disks satisfied root device hints]
    near: $baremetal-install
pasted:
  - text: No disk found with matching rootDeviceHints
workaround:
  risk: data-loss
  steps: |
    List the host's disks. Set rootDeviceHints to the serialNumber of the right one, or to minSizeGigabytes if size tells it apart. The disk that matches is overwritten.
      oc get hardwaredata -n openshift-machine-api HOST -o jsonpath='{.spec.hardware.storage}'
  verify: |
    The host reaches the state provisioned.
      oc get baremetalhosts -n openshift-machine-api
sources:
  - https://github.com/metal3-io/metal3-docs/blob/c610a1f78/docs/user-guide/src/troubleshooting.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-installation-workflow.txt
