# yaml-language-server: $schema=../schema.json
id: aws-cloud-conf-missing
title: AWS's cloud controller needs a ConfigMap that older clusters never had
kind: bug
component: Cloud Compute / Cloud Controller Manager
blocks: yes
summary: The AWS cloud controller manager of 4.19 mounts the cloud-conf ConfigMap, which clusters installed as 4.13 or earlier lack.
affected: 4.19.0 to 4.19.9, on AWS clusters installed as 4.13 or earlier
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-59251", fixed: 4.20.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60950", fixed: 4.19.10}
affects: [cloud-controller-manager]
checks:
  unmounted:
    event: {namespace: openshift-cloud-controller-manager, reason: FailedMount, name: aws-cloud-controller-manager-*}
    text: configmap "cloud-conf" not found
    near: [aws-cloud-controller-manager, AWS]
    count: 5
    within: 15m
  affected:
    cluster: {version: 4.19.0 to 4.19.9}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Point the update at 4.19.10, 4.20.0 or later, which creates the ConfigMap. Or create it with the same minimal content.
      oc create configmap cloud-conf -n openshift-cloud-controller-manager --from-literal=cloud.conf='[Global]'
  verify: |
    The pods run.
      oc get pods -n openshift-cloud-controller-manager
sources:
  - https://github.com/openshift/cluster-cloud-controller-manager-operator/commit/68b46d78
  - https://github.com/openshift/cluster-cloud-controller-manager-operator/blob/68b46d78/pkg/cloud/aws/assets/deployment.yaml
  - https://github.com/openshift/cluster-cloud-controller-manager-operator/blob/68b46d78/vendor/k8s.io/apimachinery/pkg/api/errors/errors.go
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.19.9-NoCloudConfConfigMap.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
