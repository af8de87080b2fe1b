# yaml-language-server: $schema=../schema.json
id: operator-not-upgradeable
title: An operator refuses the next minor version
kind: class
component: Unknown
blocks: minor
# It does not hold back an update that has been accepted.
advisory: "!refused && (updating || poolFailing)"
summary:
  - Updates to the next minor version are refused by <all known.operator>, with the reason <known.reason>.
  - Updates to the next minor version are refused by <all blocker>. The message says why.
  - An operator refuses updates to the next minor version. Its message says why.
checks:
  known:
    condition:
      operator: "*"
      is: Upgradeable=False
      reason: [IncompatibleOperatorsInstalled, MissingUpgradeableAnnotation, OpenShiftSDNConfigured, "*_TechPreviewNoUpgrade"]
  version:
    condition: {kind: ClusterVersion, is: [Upgradeable=False, UpgradeableClusterOperators=False]}
    # Older releases say "cannot".
    text:
      - Cluster operator <blocker> <should not|cannot> be upgraded between minor
      - "Cluster operator <blocker> cannot be upgraded:"
      - cluster operators <should not|cannot> be upgraded between minor
    # Any rollout says these until it is over.
    unless: [machine config pools are updating, cluster operator is not upgradable]
    # It does not hold back an update that is running, and oc adm upgrade prints it then too.
    unlessNear: [An upgrade is in progress, "Working towards <_>: <#>"]
  poolFailing:
    condition: {kind: MachineConfigPool, is: [NodeDegraded=True, RenderDegraded=True]}
    text: ["Node <_> is reporting:", Failed to render configuration, syncRequiredMachineConfigPools]
    supporting: true
    required: true
  updating:
    cluster: {updating: true}
  refused:
    condition: {kind: ClusterVersion, is: [ReleaseAccepted=False, Failing=True]}
    text: Precondition "ClusterVersionUpgradeable" failed
    supporting: true
match: known || version
pasted:
  - text:
      - '"TechPreviewNoUpgrade" does not allow updates'
      - on cloudcredential.operator.openshift.io/cluster object needs updating before upgrade
      - ClusterServiceVersions blocking <cluster upgrade|minor version upgrades>
      - is <not compatible|incompatible> with OpenShift <minor |>versions greater than
workaround:
  risk: disruptive
  steps:
    - Updates within the same minor version are still allowed.
    - when: [IncompatibleOperatorsInstalled, ClusterServiceVersions blocking, with OpenShift <minor |>versions greater than]
      do: |
        Update the operators that the message names to versions that support the next release, or remove them.
          oc get csv -A
    - when: [MissingUpgradeableAnnotation, cloudcredential.openshift.io/upgradeable-to, object needs updating before upgrade]
      do: |
        Create the cloud credentials that the new release asks for. Then say that they are ready.
          oc annotate cloudcredential cluster --overwrite cloudcredential.openshift.io/upgradeable-to=VERSION
    - when: [OpenShiftSDNConfigured, OpenShiftSDN]
      do: Migrate to OVN-Kubernetes first, since 4.17 has no OpenShift SDN. That reboots every node.
    - when: [TechPreviewNoUpgrade, "<_>_TechPreviewNoUpgrade"]
      do: TechPreviewNoUpgrade cannot be undone. For the next minor version, install a new cluster.
    - when: [DegradedPool, machine config pools are degraded]
      do: |
        Repair the degraded pool. Its conditions name the node and the error.
          oc describe machineconfigpools
    - otherwise: true
      do: |
        Do what the operator's message asks.
          oc adm upgrade
  verify: |
    Upgradeable=False is no longer shown.
      oc adm upgrade
sources:
  - https://github.com/openshift/cluster-version-operator/blob/be820285d/pkg/cvo/upgradeable.go
  - https://github.com/operator-framework/operator-lifecycle-manager/tree/992bb0977/pkg/controller/operators/openshift
  - https://github.com/openshift/cloud-credential-operator/blob/b187feee6/pkg/operator/utils/utils.go
  - https://github.com/openshift/cluster-network-operator/blob/69b8dae17/pkg/controller/statusmanager/status_manager.go
  - https://github.com/openshift/cluster-version-operator/blob/9515b232c/pkg/cvo/upgradeable.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/updating/preparing_for_updates/preparing-manual-creds-update.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/nodes/clusters/nodes-cluster-enabling-features.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/networking/ovn_kubernetes_network_provider/migrate-from-openshift-sdn.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/operators/operator-reference.txt
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/operator/status.go
  - https://github.com/okd-project/okd/issues/1577
