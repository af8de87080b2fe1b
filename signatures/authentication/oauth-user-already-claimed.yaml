# yaml-language-server: $schema=../schema.json
id: oauth-user-already-claimed
title: A login fails because another identity has that user name
kind: config
component: apiserver-auth
blocks: no
summary: The password was right, but a user of that name belongs to another identity, and the mapping method "claim" allows only one. That happens when a provider is renamed or replaced.
checks:
  logged:
    log: {namespace: openshift-authentication, container: oauth-openshift}
    text: cannot be claimed by identity <...> because it is already mapped to
    count: 3
workaround:
  risk: safe
  steps: |
    See which identity holds the name. If both belong to the same person, set mappingMethod to add for the new provider. Whoever has that name there then gets the existing user's rights.
      oc get user USER
      oc edit oauth cluster
  verify: |
    The login works, and the user lists the new identity.
      oc get user USER
sources:
  - https://github.com/openshift/oauth-server/blob/f892602b8/pkg/userregistry/identitymapper/strategy_claim.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/authentication/understanding-identity-provider.txt
