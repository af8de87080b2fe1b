# yaml-language-server: $schema=../schema.json
id: cvo-admin-ack-required
title: The next minor version needs an administrator's acknowledgement
kind: config
component: Cluster Version Operator
blocks: minor
summary: The cluster will not move to the next minor version until an administrator confirms that it is ready for what that version changes.
checks:
  gated:
    condition:
      kind: ClusterVersion
      is: [Upgradeable=False, UpgradeableAdminAckRequired=False]
      reason: AdminAckRequired
pasted:
  - text:
      - UpgradeableAdminAckRequired
      - remove several APIs which require admin consideration
      - Any clients using the v1beta1 version of these resources must be updated
    # The gate's definition has the same words, acknowledged or not.
    unless: 'ack-4.<_>: Kubernetes'
workaround:
  risk: safe
  steps: |
    Read what the gate asks for, and do it. For removed APIs, find the clients that still call them.
      oc get configmap -n openshift-config-managed admin-gates -o yaml
      oc get apirequestcounts
    Then acknowledge it, with the gate's key from the first command.
      oc patch configmap -n openshift-config admin-acks --type=merge -p '{"data":{"GATE":"true"}}'
  verify: |
    AdminAckRequired is no longer shown.
      oc adm upgrade
sources:
  - https://github.com/openshift/cluster-version-operator/blob/be820285d/pkg/cvo/upgradeable.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/machine_configuration/mco-update-boot-images.txt
  - https://github.com/openshift/cluster-version-operator/pull/772
