# yaml-language-server: $schema=../schema.json
id: proxy-trusted-ca-unusable
title: The cluster's own CA bundle cannot be read
kind: config
component: Networking / cluster-network-operator
blocks: yes
summary: The config map that the Proxy names as trustedCA is missing, lacks the key ca-bundle.crt, or holds something other than certificates. Components do not get its CAs, whether or not a proxy is in use.
checks:
  unusable:
    condition: {operator: network, is: Degraded=True}
    text:
      - failed to validate configmap reference for proxy trustedCA
      - failed to validate trust bundle for proxy trustedCA
      - Failed to validate additional trust bundle configmap
workaround:
  risk: disruptive
  steps: |
    Put the PEM certificates under that key, in the config map that the Proxy names, in openshift-config. On some releases the nodes then reboot in turn.
      oc get proxy cluster -o jsonpath='{.spec.trustedCA.name}'
      oc create configmap NAME -n openshift-config --from-file=ca-bundle.crt=FILE --dry-run=client -o yaml | oc apply -f -
  verify: |
    The operator shows DEGRADED False.
      oc get co network
sources:
  - https://github.com/openshift/cluster-network-operator/blob/2a6a57fef/pkg/controller/proxyconfig/validation.go
  - https://github.com/openshift/cluster-network-operator/blob/2a6a57fef/pkg/controller/proxyconfig/controller.go
  - https://github.com/openshift/cluster-network-operator/blob/2a6a57fef/pkg/util/validation/trustbundle.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/networking/configuring_network_settings/enable-cluster-wide-proxy.txt
