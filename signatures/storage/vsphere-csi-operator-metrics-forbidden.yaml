# yaml-language-server: $schema=../schema.json
id: vsphere-csi-operator-metrics-forbidden
title: The vSphere driver's operator may not check who reads its metrics
kind: bug
component: Storage
blocks: no
summary: The operator lacks the right to create SubjectAccessReviews, so its metrics endpoint answers 500. Volumes are not affected.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60159", branch: "4.22"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-74569", fixed: 4.21.2}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-75912", fixed: 4.20.16}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-77007", fixed: 4.19.26}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-77627", fixed: 4.18.38}
advisory: true
checks:
  forbidden:
    log: {namespace: openshift-cluster-csi-drivers, pod: vmware-vsphere-csi-driver-operator-*}
    text: cannot create resource "subjectaccessreviews"
    with: system:serviceaccount:openshift-cluster-csi-drivers:vmware-vsphere-csi-driver-operator
    count: 3
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Update to 4.18.38, 4.19.26, 4.20.16, 4.21.2 or later.
  verify: |
    The answer is yes.
      oc auth can-i create subjectaccessreviews --as=system:serviceaccount:openshift-cluster-csi-drivers:vmware-vsphere-csi-driver-operator
sources:
  - https://github.com/openshift/cluster-storage-operator/commit/9afe9e344
  - https://github.com/openshift/cluster-storage-operator/blob/9dd4dc3fa/vendor/k8s.io/apiserver/pkg/endpoints/handlers/responsewriters/errors.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt
