# yaml-language-server: $schema=../schema.json
id: kubelet-restorecon-timeout
title: The kubelet never starts, because relabelling its volumes takes too long
kind: bug
component: Node / Kubelet
blocks: yes
summary: Before it starts, kubelet.service runs restorecon over all of /var/lib/kubelet. That hangs on a stale NFS mount, and systemd gives up.
affected: 4.18.0 to 4.18.12
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-54384", branch: "4.19"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-54765", fixed: 4.18.13}
checks:
  timeout:
    journal: {unit: kubelet}
    text: 'kubelet.service: start-pre operation timed out'
  affected:
    cluster: {version: 4.18.0 to 4.18.12}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Reboot the node from its console, so that no pod's volume is mounted when the kubelet starts.
    Then update to 4.18.13 or later, which relabels only the pod-resources folder.
  verify: |
    Every node is Ready.
      oc get nodes
sources:
  - https://github.com/openshift/machine-config-operator/commit/b0d3dafe9
  - https://github.com/openshift/machine-config-operator/commit/752a5a22e
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.18.12-KubeletStartFailingFromRestoreconTimeout.yaml
  - https://github.com/redhat-plumbers/systemd-rhel8/blob/92124e84be/src/core/service.c
