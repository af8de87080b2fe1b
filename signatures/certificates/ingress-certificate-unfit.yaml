# yaml-language-server: $schema=../schema.json
id: ingress-certificate-unfit
title: The routers' default certificate does not serve for the OAuth route
kind: config
component: apiserver-auth
blocks: yes
summary: "The certificate given to the routers does not cover the apps domain, or its chain does not lead to a trusted root. The secret in the message is only a copy: the original is in openshift-ingress."
explains: [oauth-route-unreachable]
checks:
  unfit:
    condition: {operator: authentication, is: Degraded=True}
    text: certificate could not validate route hostname
    unless: certificate has expired or is not yet valid
workaround:
  risk: disruptive
  steps: |
    The file must hold a certificate for *.apps.CLUSTER_DOMAIN, then the intermediates, then the root. Put it in the secret that the IngressController names, and put a private root in the Proxy's trustedCA as well.
      oc get ingresscontroller default -n openshift-ingress-operator -o jsonpath='{.spec.defaultCertificate.name}'
      oc create secret tls SECRET -n openshift-ingress --cert=CHAIN_FILE --key=KEY_FILE --dry-run=client -o yaml | oc replace -f -
  verify: |
    The operator shows DEGRADED False.
      oc get co authentication
sources:
  - https://github.com/openshift/cluster-authentication-operator/blob/f3df4f5b2/pkg/controllers/routercerts/controller.go
  - https://github.com/okd-project/okd/issues/1106
  - https://github.com/openshift/cluster-authentication-operator/issues/388
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/security/certificates/replacing-default-ingress-certificate.txt
