# yaml-language-server: $schema=../schema.json
id: cloud-credentials-failing
title: Cloud credentials cannot be provisioned
kind: config
component: Cloud Credential Operator
blocks: yes
summary:
  - <failing> of <requests> credentials requests are failing, usually because the root credential is invalid or lacks permissions.
  - Credentials requests are failing, usually because the root credential is invalid or lacks permissions.
checks:
  operator:
    condition: &degraded {operator: cloud-credential, is: Degraded=True}
    text: [<#failing> of <#requests> credentials requests are failing to sync, credentials requests are failing to sync]
  named:
    condition: {<<: *degraded, reason: CredentialsFailing}
  request:
    condition: {kind: CredentialsRequest, is: [InsufficientCloudCreds=True, CredentialsProvisionFailure=True]}
    text: cloud creds are insufficient to satisfy CredentialsRequest
  # A cloud takes a while to honour a new account.
  refused:
    condition: {kind: CredentialsRequest, is: CredentialsProvisionFailure=True}
    text: "failed to grant creds: <_>"
    for: 10m
  alerting:
    alert: {name: [CloudCredentialOperatorProvisioningFailed, CloudCredentialOperatorInsufficientCloudCreds]}
match: any
pasted:
  # The alerts.
  - text:
      - One or more CredentialsRequest CRs are unable to be processed
      - insufficient permissions to process one or more CredentialsRequest CRs
workaround:
  risk: safe
  steps: |
    Read the cloud's answer in the operator's log.
      oc logs -n openshift-cloud-credential-operator deployment/cloud-credential-operator -c cloud-credential-operator | grep level=error
    Put a valid credential with enough permissions in the root secret, which is aws-creds, azure-credentials, gcp-credentials or your platform's equivalent.
      oc set data -n kube-system secret/SECRET --from-file=KEY=FILE
  verify: |
    The operator shows DEGRADED False.
      oc get co cloud-credential
sources:
  - https://github.com/openshift/cloud-credential-operator/tree/b187feee6/pkg/operator/credentialsrequest
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/post_installation_configuration/changing-cloud-credentials-configuration.txt
  - https://github.com/openshift/cloud-credential-operator/blob/b187feee6/manifests/0000_90_cloud-credential-operator_03_alertrules.yaml
