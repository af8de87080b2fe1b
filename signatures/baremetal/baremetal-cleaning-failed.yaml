# yaml-language-server: $schema=../schema.json
id: baremetal-cleaning-failed
title: Ironic cannot wipe a host's disks
kind: class
component: Bare Metal Hardware Provisioning / ironic
blocks: no
summary:
  - Ironic boots an agent to wipe a host's disks before provisioning and after removal, and that failed on <all host.name>. Removing its finalizer would leave a record that blocks adding the host again.
  - Ironic boots an agent to wipe a host's disks before provisioning and after removal, and that failed.
generic: true
checks:
  host:
    object: {kind: BareMetalHost, field: status.errorMessage}
    text: "Cleaning failed:"
    pasted: false
workaround:
  risk: safe
  steps: |
    If the disks need not be wiped, turn cleaning off for this host. Otherwise watch its console to see why the agent does not finish.
      oc patch baremetalhost -n <namespace> <name> --type=merge -p '{"spec":{"automatedCleaningMode":"disabled"}}'
  verify: |
    The host becomes available, or its deletion ends.
      oc get baremetalhosts -n <namespace>
sources:
  - https://github.com/metal3-io/baremetal-operator/blob/02aa5059e/pkg/provisioner/ironic/ironic.go
  - https://github.com/metal3-io/metal3-docs/blob/c610a1f78/docs/user-guide/src/troubleshooting.md
