# yaml-language-server: $schema=../schema.json
id: resolv-prepender-old-systemd
title: An old boot image's systemd refuses the resolv-prepender unit
kind: bug
component: Machine Config Operator
blocks: no
summary: The boot image's systemd does not allow Restart= on a oneshot unit, so a new machine gets no DNS configuration and never joins.
affected: on-premises platforms whose boot image is older than 4.13
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-38012", fixed: 4.18.1}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42108", fixed: 4.17.3}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42109", fixed: 4.16.20}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42110", fixed: 4.15.38}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-42111", branch: "4.14"}
checks:
  refused:
    journal: {unit: on-prem-resolv-prepender}
    text: 'on-prem-resolv-prepender.service: Service has Restart= setting other than no'
workaround:
  risk: safe
  steps: |
    Create new machines from a boot image of 4.13 or later, or update to 4.15.38, 4.16.20, 4.17.3, 4.18.1 or later.
  verify: |
    The new machine becomes a node.
      oc get machines.machine.openshift.io -n openshift-machine-api -o wide
sources:
  - https://github.com/openshift/machine-config-operator/commit/f6f16ba61
  - https://github.com/redhat-plumbers/systemd-rhel8/commit/ffc616d9c4
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
