# yaml-language-server: $schema=../schema.json
id: mcd-on-disk-state-mismatch
title: A node's files differ from its machine config
kind: class
component: Machine Config Operator
blocks: yes
summary:
  - The machine-config daemon refuses to update <all node>, because <file> is not as <config> defines it.
  - The machine-config daemon refuses to update <all node>, whose disk is not as <config> defines it.
  - The machine-config daemon refuses to update a node, because <file> was changed on it.
  - The machine-config daemon refuses to update a node whose disk is not as its machine config defines it.
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, unexpected on-disk state]}
checks:
  nodes:
    object: &reason {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: unexpected on-disk state validating against <config>
    unlessThen: &valid Validated on-disk state
  pool:
    condition: {kind: MachineConfigPool, is: NodeDegraded=True}
    text: 'Node <node> is reporting: "unexpected on-disk state validating against <config>'
  workers:
    object: *reason
    text: unexpected on-disk state validating against <config>
    unless: against rendered-master-
    unlessThen: *valid
  # That file has a signature of its own, which accounts for the masters.
  restoreScript:
    log: &daemon {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    text: &script content mismatch for file "/usr/local/bin/etcd-snapshot-restore.sh"
    supporting: true
    required: true
  restoreReason:
    object: *reason
    text: *script
    supporting: true
    required: true
  named:
    object: *reason
    text: &mismatch <content|mode> mismatch for file<:|> <file>
    unless: *script
    supporting: true
  logged:
    log: *daemon
    text: *mismatch
    unless: *script
    supporting: true
match: (nodes || pool) && !restoreScript.ever && !restoreReason || workers
pasted:
  - text: ["<content|mode> mismatch for file<:|> /", "expected target osImageURL <_>, have"]
    unless: *script
    unlessThen: *valid
  # The oldest releases say no more than this.
  - text: "<Marking Degraded due to|is reporting|reason>: unexpected on-disk state"
    unless: validating against
workaround:
  risk: disruptive
  steps: |
    Put the file back as the rendered config defines it. The daemon's log names the file.
      oc get machineconfig <config> -o yaml
    Or have the daemon overwrite every local edit. This reboots the node, so do one at a time.
      oc debug node/<node> -- chroot /host touch /run/machine-config-daemon-force
  verify: |
    Every pool shows DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/daemon/daemon.go
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/daemon/on_disk_validation.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/machine_configuration/index.txt
