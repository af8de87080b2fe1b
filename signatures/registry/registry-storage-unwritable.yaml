# yaml-language-server: $schema=../schema.json
id: registry-storage-unwritable
title: The image registry may not write to its volume
kind: config
component: Image Registry
blocks: no
summary: The registry's volume is read-only, or does not let the pod's user write, as is common with a new NFS export. The operator looks healthy, while every push fails with status 500.
checks:
  denied:
    log: {namespace: openshift-image-registry, container: registry}
    text: "filesystem: mkdir /registry/docker<...>: permission denied"
    near: $openshift-named
    within: 15m
  alerting:
    alert: {name: ImageRegistryStorageReadOnly}
    pasted: false
match: any
pasted:
  - text: The image registry storage is read-only
workaround:
  risk: safe
  suggested: true
  steps: |
    See which user and groups the registry has, and who owns the volume. On the storage server, export it for writing, and let that user or one of its groups write.
      oc exec -n openshift-image-registry deployment/image-registry -- sh -c 'id; ls -ldn /registry'
  verify: |
    The registry may write.
      oc exec -n openshift-image-registry deployment/image-registry -- test -w /registry
sources:
  - https://github.com/debianmaster/openshift-examples/issues/49
  - https://github.com/openshift/cluster-image-registry-operator/blob/02bb5c2cd/manifests/09-prometheus-rules.yaml
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-image-registry-operator/ImageRegistryStorageReadOnly.md
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/storage/persistent_storage/persistent-storage-nfs.txt
