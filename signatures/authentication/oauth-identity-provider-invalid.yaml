# yaml-language-server: $schema=../schema.json
id: oauth-identity-provider-invalid
title: An identity provider's settings cannot be applied
kind: config
component: apiserver-auth
blocks: yes
summary:
  - The authentication operator cannot set up the identity provider <provider>. The end of the message gives the cause.
  - The authentication operator cannot set up an identity provider. The end of the message gives the cause.
checks:
  refused:
    condition: {operator: authentication, is: Degraded=True}
    text:
      - "failed to apply IDP <provider...> config:"
      - "OAuthServerConfigObservationDegraded: error validating <secret|configMap> openshift-config/<_>"
workaround:
  risk: safe
  suggested: true
  steps: |
    Check the provider's entry. Each secret and config map that it names must be in openshift-config. An OpenID issuer must be reachable from the cluster, with a certificate that the entry's ca vouches for.
      oc get oauth cluster -o yaml
      oc get secrets,configmaps -n openshift-config
    Correct the entry, or remove it if it is no longer used.
      oc edit oauth cluster
  verify: |
    The operator shows DEGRADED False.
      oc get co authentication
sources:
  - https://github.com/openshift/cluster-authentication-operator/blob/f363a21c3/pkg/controllers/configobservation/oauth/idp_conversions.go
  - https://github.com/openshift/cluster-authentication-operator/blob/f3df4f5b2/pkg/operator/datasync/syncdata.go
