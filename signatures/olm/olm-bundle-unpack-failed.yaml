# yaml-language-server: $schema=../schema.json
id: olm-bundle-unpack-failed
title: OLM could not unpack an operator's bundle
kind: class
component: OLM
blocks: no
generic: true
summary:
  - The job that unpacks the bundle for <subscription.name> failed.
  - The job that unpacks an operator's bundle failed.
checks:
  subscription:
    condition: {kind: Subscription, is: BundleUnpackFailed=True}
    text: &failed ["bundle unpacking failed. Reason:", "Bundle unpacking failed - <_>:"]
    # The job runs beside the catalog.
    capture: {namespace: object.spec.sourceNamespace}
  plan:
    condition: {kind: InstallPlan, is: Installed=False}
    text: *failed
    capture: {namespace: "object.status.bundleLookups[0].catalogSourceRef['namespace']"}
match: any
pasted:
  - text: Job was active longer than specified deadline
    near: [BundleUnpackFailed, BundleLookupFailed, bundle unpacking, unpack job, bundle extract job]
  - text: BundleUnpackFailed
workaround:
  risk: disruptive
  steps: |
    Find the failed job, and make its bundle image pullable: check the mirror, the pull secret and the proxy.
      oc get jobs -n <namespace> -o wide
    OLM does not try again while the job exists. Delete it, and the config map of the same name.
      oc delete -n <namespace> job/JOB configmap/JOB
    Then delete the subscription and its ClusterServiceVersion, if it has one, and subscribe again.
  verify: |
    The operator's phase becomes Succeeded.
      oc get csv -A
sources:
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/pkg/controller/operators/catalog/operator.go
  - https://github.com/operator-framework/operator-lifecycle-manager/issues/2265
  - https://github.com/operator-framework/operator-lifecycle-manager/commit/4aab00c4e
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/operators/admin/olm-deleting-operators-from-cluster.txt
