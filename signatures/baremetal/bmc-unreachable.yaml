# yaml-language-server: $schema=../schema.json
id: bmc-unreachable
title: Ironic cannot get a host's power state from its BMC
kind: config
component: Bare Metal Hardware Provisioning / ironic
blocks: no
summary:
  - "The first call to the BMC of <all host.name> fails: its address, credentials or certificate are wrong, or the control plane cannot reach it. A running node is not affected, but cannot be powered or provisioned."
  - "The first call to a host's BMC fails: its address, credentials or certificate are wrong, or the control plane cannot reach it."
checks:
  host:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: Failed to get power state for node
    near: $baremetal-install
workaround:
  risk: safe
  suggested: true
  steps: |
    Try the BMC from a control-plane node, with the address and the secret that the host's spec.bmc names. Status 401 means wrong credentials. IPMI needs UDP port 623. A self-signed certificate needs disableCertificateVerification. If every host fails at once, restart the metal3 pod.
      oc get baremetalhost -n openshift-machine-api HOST -o jsonpath='{.spec.bmc}'
  verify: |
    The host's ERROR column is empty.
      oc get baremetalhosts -n openshift-machine-api
sources:
  - https://github.com/metal3-io/metal3-docs/blob/c610a1f78/docs/user-guide/src/troubleshooting.md
  - https://github.com/operate-first/operations/issues/234
  - https://github.com/redhat-performance/jetlag/pull/462
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_bare_metal/ipi/ipi-install-installation-workflow.txt
