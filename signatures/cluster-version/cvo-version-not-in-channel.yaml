# yaml-language-server: $schema=../schema.json
id: cvo-version-not-in-channel
title: The cluster's version is not in its update channel
kind: config
component: Cluster Version Operator
blocks: no
advisory: true
summary:
  - The <channel> channel does not hold <running>, so no updates are offered.
  - The update channel does not hold the cluster's version, so no updates are offered.
checks:
  absent:
    condition: {kind: ClusterVersion, is: RetrievedUpdates=False}
    text: version <running> not found in the "<channel>" channel
pasted:
  # Package managers have an error of this name.
  - text: VersionNotFound
    near: [RetrievedUpdates, channel, cluster version, ClusterVersion, oc adm upgrade, available updates]
  - text:
      - not found in the "<stable|fast|candidate|eus>-<_>" channel
      - currently <installed|reconciling cluster> version <running> not found in the
      - "Unable to retrieve available updates: currently <installed|reconciling cluster> version"
      # The first releases name no channel.
      - "Unable to retrieve available updates: unknown version <running>"
      # The console's banner.
      - Version 4.<_> not found in channel
workaround:
  risk: safe
  steps: |
    Choose a channel that holds the running version. A new release reaches candidate and fast before stable, and nightly builds are in none.
      oc adm upgrade channel CHANNEL
  verify: |
    Updates are listed, or the cluster is said to have none.
      oc adm upgrade
sources:
  - https://github.com/openshift/cluster-version-operator/blob/6e719331f/pkg/cincinnati/cincinnati.go
  - https://github.com/openshift/installer/issues/1677
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/updating/understanding_updates/understanding-update-channels-release.txt
  - https://github.com/openshift/cluster-version-operator/blob/6e719331f/pkg/cvo/availableupdates.go
