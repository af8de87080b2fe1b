# yaml-language-server: $schema=../schema.json
id: azure-client-secret-expired
title: The cluster's Azure client secret has expired
kind: config
component: Cloud Credential Operator
blocks: depends
summary: The secret of the cluster's service principal has expired. The cluster does not renew it, and machines, disks, load balancers, DNS and the registry all use it.
explains: [cloud-credentials-failing, ingress-dns-record-failed, ingress-load-balancer-failed]
affects:
  - {operator: "*", text: AADSTS7000222}
checks:
  operator:
    condition: {operator: "*", is: [Degraded=True, Available=False]}
    text: &expired "AADSTS7000222: The provided client secret keys"
    near: &cluster [openshift-machine-api, openshift-image-registry, openshift-ingress-operator, openshift-cluster-csi-drivers, cloud-credential, Cluster operator, oc <get|describe> <co|clusteroperator>]
  machines:
    log: {namespace: openshift-machine-api, container: machine-controller}
    text: *expired
    near: *cluster
    count: 3
    within: 15m
match: any
workaround:
  risk: disruptive
  steps: |
    Create a new secret for the service principal in Azure, and put its value in the root secret. The cluster copies it to each component. In Manual mode, change each component's secret yourself.
      oc set data -n kube-system secret/azure-credentials --from-file=azure_client_secret=FILE
  verify: |
    No operator is degraded.
      oc get co
sources:
  - https://github.com/microsoft/openshift-container-platform/issues/193
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/authentication/managing_cloud_provider_credentials/cco-mode-passthrough.txt
