# yaml-language-server: $schema=../schema.json
id: crio-short-name-enforced
title: CRI-O refuses image names that have no registry
kind: bug
component: Node / CRI-O
blocks: no
summary:
  - CRI-O began to enforce short-name resolution, and refuses <image> because several registries could serve it.
  - CRI-O began to enforce short-name resolution, and refuses an image because several registries could serve it.
affected: 4.21.0 and 4.21.1
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-75916", branch: "4.22"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-76356", fixed: 4.21.2}
checks:
  refused:
    container: {waiting: [ImageInspectError, ErrImagePull, ImagePullBackOff]}
    text: short name mode is enforcing, but image name <image> returns ambiguous list
  affected:
    cluster: {version: 4.21.0 to 4.21.1}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Put the registry in each image's name, such as docker.io/library/redis for redis, or update to 4.21.2 or later.
      oc set image -n <namespace> deployment/DEPLOYMENT <container>=REGISTRY/IMAGE
  verify: |
    No pod is listed.
      oc get pods -A | grep ImageInspectError
sources:
  - https://github.com/openshift/machine-config-operator/commit/e6c28adef
  - https://github.com/cri-o/cri-o/blob/f954a17e50/internal/storage/image.go
  - https://github.com/openshift/cincinnati-graph-data/blob/731d0424/blocked-edges/4.21.1-ShortNameImageReferences.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.21/release_notes/ocp-4-21-release-notes.txt
