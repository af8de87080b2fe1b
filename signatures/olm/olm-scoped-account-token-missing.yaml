# yaml-language-server: $schema=../schema.json
id: olm-scoped-account-token-missing
title: OLM looks for a token secret that service accounts no longer have
kind: bug
component: OLM
blocks: no
summary:
  - An OperatorGroup names the service account <account>. OLM expects it to have a token secret, which is no longer made, so it installs nothing there.
  - An OperatorGroup names a service account. OLM expects it to have a token secret, which is no longer made, so it installs nothing there.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42360", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-44760", fixed: 4.17.6}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-44802", fixed: 4.16.24} # The release notes give this fix another bug's id.
checks:
  missing:
    log: {namespace: openshift-operator-lifecycle-manager}
    text: the service account does not have any API secret sa=<project>/<account>
    count: 5
    within: 30m
  # Before 4.16 the secret follows by itself. The fix removes the message.
  affected:
    cluster: {version: [4.16.0 to 4.16.23, 4.17.0 to 4.17.5]}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Create a secret of the type kubernetes.io/service-account-token in <project>, with the annotation kubernetes.io/service-account.name set to <account>. Or update to 4.16.24, 4.17.6, 4.18.1 or later.
  verify: |
    The operator reaches the phase Succeeded.
      oc get csv -n NAMESPACE
sources:
  - https://github.com/openshift/operator-framework-olm/commit/b349a38d4
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
