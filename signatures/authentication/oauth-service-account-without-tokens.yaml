# yaml-language-server: $schema=../schema.json
id: oauth-service-account-without-tokens
title: Service accounts cannot be OAuth clients while the image registry is disabled
kind: bug
component: apiserver-auth
blocks: no
summary: Without the image registry, service accounts get no token secret, and the OAuth server refuses such an account as a client.
affected: 4.15.0 to 4.15.14, with the image registry disabled
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-30319", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-33210", fixed: 4.15.15}
checks:
  refused:
    event: {reason: NoSAOAuthTokens}
    text: system:serviceaccount:<project>:<account> has no tokens
  affected:
    cluster: {version: 4.15.0 to 4.15.14}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Create a secret of the type kubernetes.io/service-account-token in <project>, with the annotation kubernetes.io/service-account.name set to <account>. Or update to 4.15.15, 4.16.0 or later.
  verify: |
    Logging in to the application works.
sources:
  - https://github.com/openshift/oauth-server/blob/8296c0542/vendor/github.com/openshift/library-go/pkg/oauth/oauthserviceaccountclient/oauthclientregistry.go
  - https://github.com/openshift/oauth-server/commit/c055dbb9a
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.15.14-ServiceAccountsOAuth.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
