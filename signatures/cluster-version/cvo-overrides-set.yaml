# yaml-language-server: $schema=../schema.json
id: cvo-overrides-set
title: Overrides on the ClusterVersion prevent updates
kind: config
component: Cluster Version Operator
blocks: yes
summary: spec.overrides takes objects out of the cluster-version operator's hands, and it refuses to update while any are listed.
checks:
  refused:
    condition: &refused {kind: ClusterVersion, is: [Upgradeable=False, UpgradeableClusterVersionOverrides=False]}
    text: Disabling ownership via cluster version overrides prevents
    # Only a forced update can begin while they are set, so work under way is taken for an install.
    unlessNear: &unfinished
      - Bootstrap failed to complete
      - failed to initialize the cluster
      - "Working towards <_>: <#> of <#> done"
      - "Working towards <_>: <#>% complete"
      - <install|installation|bootstrap> <is still running|is in progress|has not finished|not finished|did not finish|never finished>
  named:
    condition: {<<: *refused, reason: ClusterVersionOverridesSet}
    unlessNear: *unfinished
  # The installer lists its own manifests there until it has finished.
  installed:
    cluster: {installing: false}
  installers:
    object: {kind: ClusterVersion, field: spec.overrides}
    text: cluster-config-v1
    supporting: true
match: (refused || named) && installed && !installers
workaround:
  risk: disruptive
  steps: |
    See what is overridden, and save any edits to those objects: the operator will undo them.
      oc get clusterversion version -o jsonpath='{.spec.overrides}'
    Then remove the overrides.
      oc patch clusterversion version --type=json -p '[{"op":"remove","path":"/spec/overrides"}]'
  verify: |
    ClusterVersionOverridesSet is no longer shown.
      oc adm upgrade
sources:
  - https://github.com/openshift/cluster-version-operator/blob/6e719331f/pkg/payload/precondition/clusterversion/upgradeable.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/architecture/architecture-installation.txt
