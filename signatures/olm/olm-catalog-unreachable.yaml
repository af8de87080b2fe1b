# yaml-language-server: $schema=../schema.json
id: olm-catalog-unreachable
title: One catalog that does not answer holds up subscriptions
kind: class
component: OLM
blocks: no
summary:
  - OLM cannot read the catalog <catalog>. It consults every catalog that a namespace can see, so subscriptions to other catalogs wait too.
  - OLM cannot read a catalog. It consults every catalog that a namespace can see, so subscriptions to other catalogs wait too.
generic: true
symptomOf: [image-pull-unauthorized, image-pull-untrusted-ca, image-pull-rate-limited]
checks:
  subscription:
    condition: {kind: Subscription, is: ResolutionFailed=True}
    text: "error using catalogsource <catalog>:"
  broken:
    object: {kind: CatalogSource, field: status.connectionState.lastObservedState}
    text: TRANSIENT_FAILURE
    for: 10m
    supporting: true
workaround:
  risk: safe
  suggested: true
  steps: |
    See why the catalog's pod is not ready. Most often its image cannot be pulled.
      oc get catalogsources,pods -n openshift-marketplace
    Mend the catalog, or delete it. A cluster with no way to the internet should turn the default ones off.
      oc patch operatorhub cluster --type=merge -p '{"spec":{"disableAllDefaultSources":true}}'
  verify: |
    Every catalog is READY.
      oc get catalogsources -A -o custom-columns=NAME:.metadata.name,STATE:.status.connectionState.lastObservedState
sources:
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/pkg/controller/registry/resolver/cache/cache.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/operators/admin/olm-status.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/disconnected/using-olm.txt
