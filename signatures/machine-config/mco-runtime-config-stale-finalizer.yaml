# yaml-language-server: $schema=../schema.json
id: mco-runtime-config-stale-finalizer
title: A ContainerRuntimeConfig's stale finalizer stops the update
kind: bug
component: Machine Config Operator
blocks: yes
summary:
  - A ContainerRuntimeConfig's finalizers name <config>, which no longer exists, and the controller gives up on pool <pool>.
  - A ContainerRuntimeConfig's finalizers name a MachineConfig that no longer exists, and the controller gives up.
affected: 4.17.11 to 4.17.24
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-52188", fixed: 4.17.25}
checks:
  missing:
    log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    text: 'could not determine final runtime config for pool <pool>: error getting MachineConfig <config>:'
    with: not found
    count: 2
  degraded:
    condition: {operator: machine-config, is: Degraded=True}
    supporting: true
match: missing || missing.ever && degraded
workaround:
  risk: safe
  steps: |
    Find the ContainerRuntimeConfig whose finalizers name the missing MachineConfig.
      oc get containerruntimeconfigs -o custom-columns=NAME:.metadata.name,FINALIZERS:.metadata.finalizers
    Remove that one entry, and keep those whose MachineConfig exists.
      oc edit containerruntimeconfig NAME
  verify: |
    The operator shows DEGRADED False.
      oc get co machine-config
sources:
  - https://github.com/openshift/machine-config-operator/commit/b12cb2275
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.17.24-MCOContainerRuntimeConfigStaleFinalizer.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/machine-config-operator/blob/b12cb2275/pkg/controller/container-runtime-config/container_runtime_config_controller.go
