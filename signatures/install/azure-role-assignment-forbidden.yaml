# yaml-language-server: $schema=../schema.json
id: azure-role-assignment-forbidden
title: The installer's Azure identity may not assign roles
kind: config
component: Installer / openshift-installer
blocks: no
summary: The installer gives the cluster's own identity a role, which Contributor alone does not allow. It needs User Access Administrator as well.
checks:
  forbidden:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: does not have authorization to perform action 'Microsoft.Authorization/roleAssignments/write'
    near: $installer-output
    unlessNear: $machine-api
    # A request that is tried again is logged without these.
    with: <Error:|failed to generate asset>
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  steps: |
    Give the service principal both Contributor and User Access Administrator on the subscription.
      az role assignment create --role "User Access Administrator" --assignee CLIENT_ID --scope /subscriptions/SUBSCRIPTION
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    Both roles are listed.
      az role assignment list --assignee CLIENT_ID --output table
sources:
  - https://github.com/openshift/installer/issues/2193
  - https://github.com/openshift/installer/issues/2334
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_azure/installing-azure-account.txt
