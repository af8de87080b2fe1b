# yaml-language-server: $schema=../schema.json
id: registry-trusted-ca-map-missing
title: The config map of the registries' extra CAs does not exist
kind: config
component: Image Registry
blocks: yes
summary:
  - The cluster's Image configuration names the config map <map> as additionalTrustedCA, and openshift-config has none of that name. The registry's own storage and pods are not at fault.
  - The config map that the cluster's Image configuration names as additionalTrustedCA is not in openshift-config.
checks:
  missing:
    condition: {operator: image-registry, is: Degraded=True}
    text: 'image-registry-certificates: configmap "<map>" not found'
    unless: serviceca
workaround:
  risk: safe
  suggested: true
  steps: |
    Create it, with one key for each registry. In a key, two dots stand for the colon before a port. Or remove additionalTrustedCA from image.config/cluster.
      oc create configmap <map> -n openshift-config --from-file=REGISTRY_HOST..PORT=CA_FILE
  verify: |
    The operator shows DEGRADED False.
      oc get co image-registry
sources:
  - https://github.com/openshift/cluster-image-registry-operator/blob/02bb5c2cd/pkg/resource/caconfig.go
  - https://github.com/openshift/cluster-image-registry-operator/blob/02bb5c2cd/pkg/operator/imageregistrycertificates.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/registry/configuring-registry-operator.txt
