# yaml-language-server: $schema=../schema.json
id: registry-storage-full
title: The image registry's volume is full
kind: config
component: Image Registry
blocks: no
summary: The registry has no room left, so builds and pushes fail. Images from other registries are still served, but no longer cached.
checks:
  alerting:
    alert: {name: ImageRegistryStorageFull}
    pasted: false
pasted:
  - text: The image registry storage disk is full
workaround:
  risk: data-loss
  steps: |
    Expand the claim, if its storage class allows that.
      oc edit pvc -n openshift-image-registry CLAIM
    Or have the pruner keep fewer images. What it removes cannot be brought back.
      oc edit imagepruner cluster
  verify: |
    The volume has room.
      oc exec -n openshift-image-registry deployment/image-registry -- df -h /registry
sources:
  - https://github.com/openshift/cluster-image-registry-operator/blob/02bb5c2cd/manifests/09-prometheus-rules.yaml
  - https://github.com/openshift/runbooks/blob/82bd2d9/alerts/cluster-image-registry-operator/ImageRegistryStorageFull.md
