# yaml-language-server: $schema=../schema.json
id: olm-operator-group-count
title: A namespace does not have exactly one OperatorGroup
kind: config
component: OLM
blocks: no
summary:
  - OLM installs operators only in a namespace with exactly one OperatorGroup, and <plan.namespace> has none or several. Every operator there is held up.
  - OLM installs operators only in a namespace with exactly one OperatorGroup, and this one has none or several. Every operator there is held up.
checks:
  plan:
    object: {kind: InstallPlan, field: status}
    where: object.status.phase == 'Installing'
    text:
      - no operator group found that is managing this namespace
      - more than one operator group(s) are managing this namespace
    for: 10m
  installed:
    object: {kind: ClusterServiceVersion, field: status.message}
    text: csv created in namespace with multiple operatorgroups
match: any
workaround:
  risk: safe
  suggested: true
  steps: |
    List the groups. If there is none, create one. If there are several, as when one was applied by hand beside the console's, delete all but one. OLM then goes on by itself.
      oc get operatorgroups -n <namespace>
  verify: |
    The operator's phase becomes Succeeded.
      oc get csv -n <namespace>
sources:
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/pkg/lib/scoped/querier.go
  - https://github.com/operator-framework/operator-lifecycle-manager/blob/992bb0977/pkg/controller/operators/olm/operator.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/operators/understanding/olm/olm-understanding-operatorgroups.txt
