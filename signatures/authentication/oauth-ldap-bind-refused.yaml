# yaml-language-server: $schema=../schema.json
id: oauth-ldap-bind-refused
title: LDAP refuses the account with which the cluster looks users up
kind: config
component: apiserver-auth
blocks: no
summary: LDAP refuses the identity provider's own bindDN, so nobody can log in through it. The users' passwords are never tried, and the operator looks healthy.
checks:
  refused:
    log: {namespace: openshift-authentication, container: oauth-openshift}
    text: "for search phase: LDAP Result Code 49"
    within: 30m
workaround:
  risk: safe
  suggested: true
  steps: |
    Check that the account is not locked or expired. Put its password, with no newline at the end, in the secret that the provider names.
      oc get oauth cluster -o jsonpath='{.spec.identityProviders[*].ldap.bindPassword.name}'
      oc set data -n openshift-config secret/SECRET --from-file=bindPassword=FILE
  verify: |
    Once the OAuth pods have restarted, an LDAP user can log in.
      oc login -u USER
sources:
  - https://github.com/openshift/oauth-server/blob/f892602b8/pkg/authenticator/password/ldappassword/ldap.go
  - https://github.com/openshift/oauth-server/blob/f892602b8/vendor/github.com/go-ldap/ldap/v3/error.go
