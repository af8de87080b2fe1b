# yaml-language-server: $schema=../schema.json
id: node-csr-pending
title: Kubelets' certificate requests are not being approved
kind: class
component: Cloud Compute / Machine CSR Approver
blocks: depends
summary:
  - Kubelet certificate requests, such as <pending.name>, have waited over 15 minutes. Until they are approved, nodes cannot join or serve logs.
  - Kubelet certificate requests are waiting for approval. Until they get it, nodes cannot join or serve logs.
outranks: [node-not-ready]
affects:
  - {operator: "*", text: "remote error: tls: internal error"}
checks:
  pending:
    object: {kind: CertificateSigningRequest}
    where: >
      size(object.?status.?conditions.orValue([])) == 0 && !object.spec.username.startsWith('system:node:localhost') &&
      (object.spec.username.startsWith('system:node:') || object.spec.username.endsWith(':node-bootstrapper'))
    for: 15m
    capture: {culprit: "'kubelet'"}
  flooded:
    log: &approver {namespace: openshift-cluster-machine-approver}
    text: Ignoring all CSRs as too many recent pending CSRs seen
    within: 15m
  # Clusters without the Machine API log this for every request, approved by hand or not.
  unmatched:
    log: *approver
    text: &unmatched
      - failed to find machine for node
      - failed to find machine with InternalDNS matching
      - "not authorized: No target machine"
    supporting: true
  alerting:
    alert: {name: MachineApproverMaxPendingCSRsReached}
match: pending || flooded || alerting
pasted:
  - text: "csr-<request>: failed to find machine"
    unlessThen: CSR csr-<request> approved
  - text: *unmatched
    unless: "csr-<_>: failed to find machine"
  - text: [max pending CSRs threshold reached, pending CertificateSigningRequests has exceeded the maximum threshold]
  # Rows of oc get csr that are at least 20 minutes old. Releases differ in the columns
  # for the signer and the duration.
  - text:
      - <2|3|4|5|6|7|8|9><#>m kubernetes.io/<_> system:<node|serviceaccount>:<_> <none |24h |>Pending
      - 1<0|1|2|3|4|5|6|7><#>m kubernetes.io/<_> system:<node|serviceaccount>:<_> <none |24h |>Pending
      - <#><h|d> kubernetes.io/<_> system:<node|serviceaccount>:<_> <none |24h |>Pending
      - <#><h|d><#><m|h> kubernetes.io/<_> system:<node|serviceaccount>:<_> <none |24h |>Pending
      - <2|3|4|5|6|7|8|9><#>m system:<_> Pending
      - <#>h system:<_> Pending
      - <#>h<#>m system:<_> Pending
    # Such a request must not be approved, and has a signature of its own.
    unlessNear: system:node:localhost
workaround:
  risk: safe
  steps: |
    List the requests. Check that each comes from a machine of yours, since approving one admits it to the cluster.
      oc get csr | grep Pending
      oc describe csr REQUEST
    Approve the node's newest client request. A serving request from the same node follows within a minute or two; approve that too.
      oc adm certificate approve REQUEST
    If the Machine API should have approved them, compare the node's name with its Machine's addresses.
  verify: |
    The node is Ready, and no new request stays Pending.
      oc get nodes,csr
sources:
  - https://github.com/openshift/cluster-machine-approver/blob/a9edd695/pkg/controller/csr_check.go
  - https://github.com/openshift/cluster-machine-approver/blob/a9edd695/pkg/controller/controller.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/machine_management/user_infra/adding-bare-metal-compute-user-infra.txt
  - https://github.com/openshift/cluster-machine-approver/blob/a9edd695a/manifests/0000_90_cluster-machine-approver_04_alertrules.yaml
