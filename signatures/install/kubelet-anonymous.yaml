# yaml-language-server: $schema=../schema.json
id: kubelet-anonymous
title: A joining node has no client certificate yet
kind: class
component: Cloud Compute / Machine CSR Approver
blocks: no
summary:
  - The kubelet of <node> reaches the API but has no identity, because its request for a certificate has not been approved. No permission is missing.
  - A kubelet reaches the API but has no identity, because its request for a certificate has not been approved. No permission is missing.
symptomOf: [node-csr-pending, certificate-expired]
checks:
  anonymous:
    journal: {unit: kubelet}
    text:
      - 'Unable to register node "<node>" with API server: nodes is forbidden: User "system:anonymous"'
      - 'nodes is forbidden: User "system:anonymous" cannot create resource "nodes"'
    near: [$openshift-named, kubenswrapper, api-int, node-bootstrapper]
    unlessThen: [Successfully registered node, Unable to register node]
    # Every node logs this for a moment as it joins.
    count: 30
    within: 10m
  waiting:
    object: {kind: CertificateSigningRequest}
    where: size(object.?status.?conditions.orValue([])) == 0
    for: 10m
    supporting: true
workaround:
  risk: safe
  steps: |
    Check that the pending request comes from a machine of yours, and approve it. A second request from the same node follows; approve that too.
      oc get csr | grep Pending
      oc adm certificate approve REQUEST
  verify: |
    The node appears, and becomes Ready.
      oc get nodes
sources:
  - https://github.com/openshift-metal3/dev-scripts/issues/597
  - https://github.com/openshift/installer/issues/3711
