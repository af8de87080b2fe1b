# yaml-language-server: $schema=../schema.json
id: oauth-idp-name-space-panic
title: The OAuth server crashes on an identity provider with a space in its name
kind: bug
component: apiserver-auth
blocks: yes
summary:
  - The OAuth server panics as it starts, on the space in /<path>.
  - The OAuth server panics as it starts, on the space in an identity provider's name.
affected: 4.17.0 to 4.17.3
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-44099"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-44118", fixed: 4.17.4}
affects:
  - {operator: authentication, text: [OAuthServerDeploymentDegraded, OAuthServerDeploymentAvailable]}
checks:
  panicked:
    log: {namespace: openshift-authentication, container: oauth-openshift}
    text: 'parsing "/<path...>": at offset 0: invalid method'
    near: [oauth-openshift, oauth-server, OAuth <server|pod|pods>, oauth2callback, openshift-authentication]
    # That is where OpenShift builds its users' programs.
    unlessNear: /opt/app-root/
  crashing:
    container: {namespace: openshift-authentication, waiting: CrashLoopBackOff}
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to 4.17.4 or later if you can. Otherwise take the spaces out of every name under spec.identityProviders.
      oc edit oauth cluster
    The name is part of each user's Identity and of the callback URL. Give the provider the new URL, and map users to their new identities, or they cannot log in.
      oc get identities
  verify: |
    Every OAuth pod stays Running.
      oc get pods -n openshift-authentication
sources:
  - https://github.com/openshift/oauth-server/commit/5a70bcef9
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.17.3-OAuthServerDownIfSpaceInIDPName.yaml
  - https://github.com/openshift/cluster-authentication-operator/issues/706
