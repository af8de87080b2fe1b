# yaml-language-server: $schema=../schema.json
id: storage-default-class-ambiguous
title: Several storage classes are the default
kind: config
component: Storage
blocks: no
summary: More than one storage class is marked as the default. A claim that names none gets the newest of them, which may not be the one intended.
advisory: true
checks:
  alerting:
    alert: {name: MultipleDefaultStorageClasses}
    pasted: false
pasted:
  - text: More than one default StorageClass detected
workaround:
  risk: safe
  steps: |
    Take the mark from all but one.
      oc patch storageclass CLASS -p '{"metadata":{"annotations":{"storageclass.kubernetes.io/is-default-class":"false"}}}'
  verify: |
    Only one class shows (default).
      oc get storageclass
sources:
  - https://github.com/openshift/cluster-storage-operator/blob/bb8d2fd11/manifests/12_prometheusrules.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/storage/container_storage_interface/persistent-storage-csi-sc-manage.txt
