# yaml-language-server: $schema=../schema.json
id: whereabouts-token-not-renewed
title: Whereabouts' API token is never renewed
kind: bug
component: Networking / multus
blocks: no
summary: The token watcher does not renew the kubeconfig that Whereabouts uses on each node. Its token has expired, so pods get no address on their additional networks.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-63443", branch: "4.21"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-66412", branch: "4.20"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-67208", fixed: 4.19.26}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-78833", fixed: 4.18.38}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-85244", branch: "4.17"}
checks:
  refused:
    event: {reason: FailedCreatePodSandBox}
    text: error at storage engine
    with: Unauthorized
    count: 3
  affected:
    cluster: {version: [4.18.22 to 4.18.37, 4.19.0 to 4.19.25]}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Restart the pods that install the plug-in, so that they write a new kubeconfig. Then update to 4.18.38, 4.19.26 or later.
      oc rollout restart daemonset -n openshift-multus multus-additional-cni-plugins
  verify: |
    The pods leave ContainerCreating.
      oc get pods -n <namespace>
sources:
  - https://github.com/openshift/cluster-network-operator/commit/a0b2b402f
  - https://github.com/openshift/whereabouts-cni/blob/0e1112ce/cmd/whereabouts.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
