# yaml-language-server: $schema=../schema.json
id: mco-boot-image-arch-annotation
title: Boot image updates misread a MachineSet's autoscaler labels
kind: bug
component: Machine Config Operator
blocks: yes
summary: The boot image controller takes a MachineSet's whole list of autoscaler labels for the name of an architecture, and degrades the operator.
affected: 4.19.0 to 4.19.8, on AWS and GCP
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60119"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60224", fixed: 4.19.9}
checks:
  degraded:
    condition: {operator: machine-config, is: Degraded=True}
    text: "invalid architecture value found in annotation: <_>,<_>="
workaround:
  risk: safe
  suggested: true
  steps: |
    Find the MachineSets whose capacity.cluster-autoscaler.kubernetes.io/labels annotation lists more than one label, and note each value.
      oc get machinesets.machine.openshift.io -n openshift-machine-api -o yaml | grep -E '^    name:|autoscaler.kubernetes.io/labels'
    Keep only the architecture in it. Put the other labels back once the cluster runs 4.19.9 or later.
      oc annotate machinesets.machine.openshift.io -n openshift-machine-api MACHINESET --overwrite capacity.cluster-autoscaler.kubernetes.io/labels=kubernetes.io/arch=ARCHITECTURE
  verify: |
    The operator shows DEGRADED False.
      oc get co machine-config
sources:
  - https://github.com/openshift/machine-config-operator/commit/103a451c2
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.19.8-InvalidArchitectureValueOfMachinesetsAnnotation.yaml
