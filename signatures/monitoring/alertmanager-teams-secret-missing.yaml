# yaml-language-server: $schema=../schema.json
id: alertmanager-teams-secret-missing
title: One project's Microsoft Teams receiver breaks all of Alertmanager's configuration
kind: bug
component: Monitoring
blocks: yes
summary:
  - The AlertmanagerConfig <project>/<config> has a Teams receiver whose webhook secret cannot be read. The operator fails the whole configuration instead of skipping it.
  - An AlertmanagerConfig has a Teams receiver whose webhook secret cannot be read. The operator fails the whole configuration instead of skipping it.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-67303", branch: "4.22"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-74477", fixed: 4.21.4}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-77190", fixed: 4.20.16}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-77269", fixed: 4.19.26}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-77398", fixed: 4.18.35}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-77452", fixed: 4.17.51}
checks:
  operator:
    condition: {operator: monitoring, is: [Degraded=True, Available=False]}
    text: &failed 'AlertmanagerConfig <project>/<config>: MSTeamsConfig[<#>]:'
    with: &whole failed to generate Alertmanager configuration
  logged:
    log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: prometheus-operator}
    text: *failed
    with: *whole
    count: 2
    within: 30m
match: operator || logged
workaround:
  risk: safe
  suggested: true
  steps: |
    Create the secret that the receiver's webhookUrl names, or remove the receiver. In 4.17.51, 4.18.35, 4.19.26, 4.20.16, 4.21.4 or later, only that AlertmanagerConfig is rejected.
      oc edit alertmanagerconfig -n <project> <config>
  verify: |
    The operator shows DEGRADED False.
      oc get co monitoring
sources:
  - https://github.com/openshift/prometheus-operator/commit/ea26b9317
  - https://github.com/openshift/prometheus-operator/blob/ea26b9317/pkg/alertmanager/amcfg.go
  - https://github.com/openshift/prometheus-operator/blob/ea26b9317/pkg/alertmanager/operator.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt
