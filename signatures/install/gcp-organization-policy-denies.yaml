# yaml-language-server: $schema=../schema.json
id: gcp-organization-policy-denies
title: A GCP organization's policy forbids part of the install
kind: config
component: Installer / openshift-installer
blocks: no
summary: An organization policy refuses something that the installer creates, and no role overrides it. Common ones limit the projects that images come from, the members of IAM policies, and access to storage.
checks:
  denied:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: "googleapi: Error 412"
    with: <constraint|constraints>
    near: $installer-output
    unlessNear: $machine-api
    unlessThen: for the Kubernetes API at
workaround:
  risk: disruptive
  steps: |
    Have the organization's administrator relax the constraint that the error names, for this project. compute.trustedImageProjects must allow projects/rhcos-cloud, iam.allowedPolicyMemberDomains must allow the installer's account, and storage.publicAccessPrevention must be off.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The installer gets as far as waiting for the Kubernetes API.
      openshift-install create cluster --dir NEW_FOLDER
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_gcp/installing-gcp-account.txt
  - https://github.com/openshift/openshift-docs/pull/49083
