# yaml-language-server: $schema=../schema.json
id: mcd-rhel-worker-reboot-refused
title: RHEL workers cannot reboot for an update
kind: bug
component: Machine Config Operator
blocks: yes
summary:
  - The daemon's reboot requires ostree-finalize-staged.service, which the package-based RHEL of <all node> does not have.
  - The daemon's reboot requires ostree-finalize-staged.service, which package-based RHEL does not have.
affected: 4.16.38 to 4.16.41, 4.17.22 to 4.17.32 and 4.18.6 to 4.18.16, with RHEL workers
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56446", branch: "4.20"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56632", branch: "4.19"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56703", fixed: 4.18.17}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56828", fixed: 4.17.33}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-56868", fixed: 4.16.42}
affects:
  - {operator: machine-config, text: [syncRequiredMachineConfigPools, reboot command failed]}
checks:
  refused:
    object: {kind: Node, field: "metadata.annotations[machineconfiguration.openshift.io/reason]"}
    text: reboot command failed, something is seriously wrong
    where: '!object.status.nodeInfo.osImage.contains("CoreOS")'
    near: [RHEL, ostree-finalize-staged.service]
  affected:
    cluster: {version: [4.16.38 to 4.16.41, 4.17.22 to 4.17.32, 4.18.6 to 4.18.16]}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.16.42, 4.17.33, 4.18.17 or later.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    Every pool shows DEGRADED False.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/commit/e81bd65a2
  - https://github.com/openshift/machine-config-operator/blob/231e9dbdd/pkg/daemon/update.go
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.16.41-RHELFailedRebootMissingService.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.17.32-RHELFailedRebootMissingService.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.18.16-RHELFailedRebootMissingService.yaml
