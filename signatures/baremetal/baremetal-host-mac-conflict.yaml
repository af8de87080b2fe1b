# yaml-language-server: $schema=../schema.json
id: baremetal-host-mac-conflict
title: Ironic still remembers a host that was deleted by force
kind: config
component: Bare Metal Hardware Provisioning / baremetal-operator
blocks: no
summary: Ironic already has a record with this host's MAC address. Another host has the same bootMACAddress, or one was deleted by force and its record stayed.
checks:
  host:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: MAC address <...> conflicts with existing node
    near: [openshift, okd]
workaround:
  risk: safe
  steps: |
    If another BareMetalHost has that address, correct one of them. Otherwise restart the metal3 pod while no host is being provisioned: Ironic's database is rebuilt from the hosts that exist.
      oc rollout restart -n openshift-machine-api deployment/metal3
  verify: |
    The host gets past registering.
      oc get baremetalhosts -n openshift-machine-api
sources:
  - https://github.com/metal3-io/baremetal-operator/blob/02aa5059e/pkg/provisioner/ironic/ironic.go
  - https://github.com/metal3-io/metal3-docs/blob/c610a1f78/docs/user-guide/src/troubleshooting.md
