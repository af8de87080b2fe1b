# yaml-language-server: $schema=../schema.json
id: machine-vsphere-template-unusable
title: The template of new vSphere machines is missing or too old
kind: config
component: Cloud Compute / Machine API Providers
blocks: no
summary: New machines are clones of the template that the installer uploaded, which looks unused in vCenter. It was deleted, renamed or duplicated, or its virtual hardware is too old.
checks:
  machine:
    object: {kind: Machine, namespace: openshift-machine-api, field: status.errorMessage}
    text:
      - template not found, specify valid value
      - multiple templates found, specify one in config
      - is not supported, clone stopped. Detected machine template version is
workaround:
  risk: safe
  suggested: true
  steps: |
    Import this release's OVA as a template under a name of its own, or raise the old one's compatibility. Do not power it on. Name it in the MachineSet, and delete the Failed Machines.
      openshift-install coreos print-stream-json
      oc edit machinesets.machine.openshift.io -n openshift-machine-api MACHINESET
  verify: |
    The new Machine reaches the phase Running.
      oc get machines.machine.openshift.io -n openshift-machine-api
sources:
  - https://github.com/openshift/machine-api-operator/blob/951196122/pkg/controller/vsphere/reconciler.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/updating/updating_a_cluster/updating-hardware-on-nodes-running-on-vsphere.txt
