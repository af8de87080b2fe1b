# yaml-language-server: $schema=../schema.json
id: registry-storage-misconfigured
title: The image registry has no usable storage
kind: config
component: Image Registry
blocks: yes
summary:
  - The registry's configuration names <types> kinds of storage, and it takes exactly one.
  - The registry's claim is ReadWriteOnce, which does not allow <conflict>.
  - The registry is managed, but has no storage that it can use.
checks:
  absent:
    condition: &operator {operator: image-registry, is: [Degraded=True, Available=False, Progressing=True]}
    text: [storage backend not configured, does not contain the necessary access <mode|modes>]
    near: [registry, imageregistry, StorageNotConfigured, Unable to apply resources, unable to sync storage configuration]
  named:
    condition: {<<: *operator, reason: StorageNotConfigured}
  exclusive:
    condition: *operator
    text: cannot use ReadWriteOnce access mode with <conflict...>
    near: [registry, rollout strategy, RollingUpdate, more than one replica]
  several:
    condition: *operator
    text: exactly one storage type should be configured at the same time, got <#types>
match: any
pasted:
  # This comes with Progressing=False.
  - text: "Unable to apply resources: storage backend not configured"
workaround:
  risk: safe
  steps:
    - when: [cannot use ReadWriteOnce access mode, does not contain the necessary access]
      do: |
        With a ReadWriteOnce claim, keep the claim. Run one replica, and replace it in place.
          oc patch configs.imageregistry.operator.openshift.io cluster --type=merge -p '{"spec":{"replicas":1,"rolloutStrategy":"Recreate"}}'
    - when: exactly one storage type
      do: |
        Under spec.storage, remove all but the kind that holds the images.
          oc edit configs.imageregistry.operator.openshift.io cluster
    - when: [storage backend not configured, StorageNotConfigured]
      do: |
        Have the operator make a claim from the default storage class. Use emptyDir only for a trial: it loses every image when the pod restarts.
          oc patch configs.imageregistry.operator.openshift.io cluster --type=merge -p '{"spec":{"storage":{"pvc":{"claim":""}}}}'
  verify: |
    The operator shows AVAILABLE True.
      oc get co image-registry
sources:
  - https://github.com/openshift/cluster-image-registry-operator/blob/02bb5c2cd/pkg/storage/storage.go
  - https://github.com/openshift/cluster-image-registry-operator/blob/02bb5c2cd/pkg/storage/pvc/pvc.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/registry/configuring_registry_storage/configuring-registry-storage-baremetal.txt
