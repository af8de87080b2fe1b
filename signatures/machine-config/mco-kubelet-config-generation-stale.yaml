# yaml-language-server: $schema=../schema.json
id: mco-kubelet-config-generation-stale
title: A pool waits for ever on the status of a KubeletConfig
kind: bug
component: Machine Config Operator
blocks: yes
summary:
  - The render controller waits for <config> to report its latest generation, which is never recorded, so its pool gets no new configuration.
  - The render controller waits for a KubeletConfig or ContainerRuntimeConfig to report its latest generation, which is never recorded, so its pool gets no new configuration.
affected: 4.14.47 to 4.14.50, 4.15.45 to 4.15.48, 4.16.31 to 4.16.37, 4.17.12 to 4.17.22 and 4.18.1 to 4.18.5
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-52213", branch: "4.19"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-53110", fixed: 4.18.6}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-53186", fixed: 4.17.23}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-53434", fixed: 4.16.38}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-54176", fixed: 4.15.49}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-54228", fixed: 4.14.51}
affects:
  - {operator: machine-config, text: syncRequiredMachineConfigPools}
checks:
  waiting:
    log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    text: status for <KubeletConfig|ContainerRuntimeConfig> <config> is being reported for <#>, expecting it for <#>
    count: 5
    within: 30m
  affected:
    cluster: {version: [4.14.47 to 4.14.50, 4.15.45 to 4.15.48, 4.16.31 to 4.16.37, 4.17.12 to 4.17.22, 4.18.1 to 4.18.5]}
    required: true
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Point the update at 4.14.51, 4.15.49, 4.16.38, 4.17.23, 4.18.6 or later.
      oc adm upgrade --allow-upgrade-with-warnings --to=VERSION
  verify: |
    Every pool shows UPDATED True.
      oc get machineconfigpools
sources:
  - https://github.com/openshift/machine-config-operator/commit/afbd4c6e8
  - https://github.com/openshift/machine-config-operator/commit/1d0d635f2
  - https://github.com/openshift/machine-config-operator/commit/186b988e0
  - https://github.com/openshift/machine-config-operator/commit/7cd36b9b8
  - https://github.com/openshift/machine-config-operator/commit/555364e98
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.14.50-LabeledMachineConfigAndContainerRuntimeConfigBlocksMCO.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.15.48-LabeledMachineConfigAndContainerRuntimeConfigBlocksMCO.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.16.37-LabeledMachineConfigAndContainerRuntimeConfigBlocksMCO.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.17.22-LabeledMachineConfigAndContainerRuntimeConfigBlocksMCO.yaml
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.18.5-LabeledMachineConfigAndContainerRuntimeConfigBlocksMCO.yaml
