# yaml-language-server: $schema=../schema.json
id: mco-boot-image-region-missing
title: Boot image updates fail in an AWS region that has no published image
kind: bug
component: Machine Config Operator
blocks: yes
summary:
  - The release lists no AMI for <region>, and the boot image controller degrades the operator instead of using that of us-east-1.
  - The release lists no AMI for the cluster's region, and the boot image controller degrades the operator instead of using that of us-east-1.
affected: AWS with boot image updates, chiefly OKD
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-55231", branch: "4.19"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-55290", fixed: 4.18.12}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-55490", fixed: 4.17.29}
checks:
  degraded:
    condition: {operator: machine-config, is: Degraded=True}
    text: 'failed to get AMI for region <region>:'
workaround:
  risk: safe
  suggested: true
  steps: |
    Take the MachineSets out of spec.managedBootImages until the cluster runs 4.17.29, 4.18.12 or later.
      oc edit machineconfiguration cluster
  verify: |
    The operator shows DEGRADED False.
      oc get co machine-config
sources:
  - https://github.com/openshift/machine-config-operator/commit/98652cf7e
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
