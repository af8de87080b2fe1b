# yaml-language-server: $schema=../schema.json
id: baremetal-virtual-media-unmountable
title: A BMC cannot mount the boot image that Ironic offers
kind: config
component: Bare Metal Hardware Provisioning / ironic
blocks: no
summary: The BMC fetches the boot image from Ironic over HTTPS, and failed to. It does not trust the cluster's certificate, or has no route back to Ironic.
checks:
  host:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: Unable to mount remote share <...>/redfish/boot-
workaround:
  risk: safe
  steps: |
    In the BMC's settings for remote file shares, allow certificates from an unknown authority. Check too that the BMC's network can reach the address and port in the message.
  verify: |
    The host boots the image, and its error clears.
      oc get baremetalhosts -n openshift-machine-api
sources:
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
