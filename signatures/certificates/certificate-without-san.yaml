# yaml-language-server: $schema=../schema.json
id: certificate-without-san
title: A server's certificate names its host only in the Common Name
kind: config
component: Unknown
blocks: depends
summary: A server that the cluster calls has a certificate with no Subject Alternative Name. From 4.10 OpenShift refuses those, and trusting the CA does not help.
checks:
  legacy:
    condition: {operator: "*", is: [Degraded=True, Available=False]}
    text: "x509: certificate relies on legacy Common Name field"
    near: [$openshift-named, Cluster operator, oc <get|describe> <co|clusteroperator>, failed to <generate|load> asset]
workaround:
  risk: safe
  steps: |
    Find the server in the message, and have its certificate issued again with its host name as a Subject Alternative Name.
  verify: |
    The certificate lists the host.
      openssl s_client -connect HOST:PORT -servername HOST </dev/null | openssl x509 -noout -ext subjectAltName
sources:
  - https://pkg.go.dev/crypto/x509#HostnameError
  - https://github.com/openshift/installer/blob/b60071f07/docs/user/openstack/invalid-https-certificates.md
