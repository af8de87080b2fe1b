# yaml-language-server: $schema=../schema.json
id: mcd-os-update-failed
title: A node cannot update its operating system
kind: class
component: Machine Config Operator
blocks: yes
generic: true
summary:
  - The operating system of <all node> could not be updated.
  - A node's operating system could not be updated.
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, failed to update OS]}
checks:
  nodes:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: &failed
      - failed to update OS <to|from local storage>
      - failed to run pivot
      # The daemon pulls or unpacks the image of the system, or of its extensions.
      - failed to run command <nice|oc|podman> (<#> tries)
      - error running <...> /run/mco-<machine-os-content|extensions>/
      # The packages that are layered on the new image.
      - <error running|failed to execute> rpm-ostree update
    unlessThen: &done [Update completed for config, completed update for config]
  pool:
    condition: {kind: MachineConfigPool, is: NodeDegraded=True}
    text: *failed
    unlessThen: *done
  logged:
    log: {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    text: *failed
    # The daemon rides out a restart of DNS this way.
    unless: (will retry)
    unlessThen: *done
    count: 3
    within: 15m
  alerting:
    alert: {name: MCDPivotError}
match: any
pasted:
  - text: [error running rpm-ostree rebase, Error detected in pivot logs on <node>]
    unlessThen: *done
  # rpm-ostreed's own words, which any CoreOS machine may log.
  - text: Txn Rebase on <_> failed
    near: [OpenShift, OCP, OKD, machine-config, ocp-v4.0-art-dev]
    unlessThen: *done
workaround:
  risk: safe
  steps:
    - when: Transaction in progress
      do: |
        rpm-ostree is stuck in a transaction. Restart it, and the daemon tries again by itself.
          oc debug node/<node> -- chroot /host systemctl restart rpm-ostreed
    - when: [$name-unresolved, $connection-failed, unexpected HTTP status, "x509:", unauthorized, authentication required]
      do: |
        The node cannot read its new image. Try that from the node, and correct what stops it: DNS, the firewall, the proxy, the mirror or the pull secret. The daemon tries again by itself.
          oc debug node/<node> -- chroot /host skopeo inspect --authfile /var/lib/kubelet/config.json docker://OS_IMAGE
    - otherwise: true
      do: |
        Read rpm-ostree's own log, and see which packages are layered on the node. They come from a MachineConfig's extensions, or were installed by hand.
          oc adm node-logs <node> -u rpm-ostreed
          oc debug node/<node> -- chroot /host rpm-ostree status
  verify: |
    The node reboots into the new image, and every pool shows DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/daemon/update.go
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/daemon/pivot/utils/run.go
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/machine-config-operator/MachineConfigDaemonPivotError.md
  - https://github.com/okd-project/okd/issues/576
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/install/0000_90_machine-config_01_prometheus-rules.yaml
