# yaml-language-server: $schema=../schema.json
id: olm-install-mode-unsupported
title: An operator cannot watch the namespaces that its OperatorGroup selects
kind: config
component: OLM
blocks: no
summary:
  - The OperatorGroup asks for the install mode <mode>, which the operator does not support. The group's targetNamespaces decide the mode, and not the Subscription.
  - The OperatorGroup asks for an install mode that the operator does not support. The group's targetNamespaces decide the mode, and not the Subscription.
checks:
  unsupported:
    object: {kind: ClusterServiceVersion, field: status.message}
    text: <mode> InstallModeType not supported, cannot configure to watch
workaround:
  risk: disruptive
  steps: |
    See which modes the operator supports, and change the group to fit: no targetNamespaces for AllNamespaces, or only its own namespace for OwnNamespace. That affects every operator in the namespace, so if they disagree, install this one in another.
      oc get csv -n <namespace> <name> -o jsonpath='{.spec.installModes}'
      oc edit operatorgroup -n <namespace>
  verify: |
    The operator's phase becomes Succeeded.
      oc get csv -n <namespace>
sources:
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/vendor/github.com/operator-framework/api/pkg/operators/v1alpha1/clusterserviceversion.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/operators/understanding/olm/olm-understanding-operatorgroups.txt
