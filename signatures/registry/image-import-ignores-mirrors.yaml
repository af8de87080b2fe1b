# yaml-language-server: $schema=../schema.json
id: image-import-ignores-mirrors
title: Image streams cannot import from a mirror whose source must not be contacted
kind: bug
component: Image Registry
blocks: no
summary:
  - NeverContactSource marks <registry> as blocked, and the import is refused without trying its mirrors.
  - NeverContactSource marks a registry as blocked, and the import is refused without trying its mirrors.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-44432", fixed: 4.19.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-52312", fixed: 4.18.7}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-53382", fixed: 4.17.40}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-61474", fixed: 4.16.49}
checks:
  refused:
    object: {kind: ImageStream, field: status.tags.conditions}
    text: 'forbidden: registry <registry> blocked'
  # A registry that is blocked on purpose gives the same words.
  mirrored:
    object: {kind: [ImageTagMirrorSet, ImageDigestMirrorSet], field: spec}
    text: NeverContactSource
    supporting: true
    required: true
  affected:
    cluster: {version: [4.16.0 to 4.16.48, 4.17.0 to 4.17.39, 4.18.0 to 4.18.6]}
    required: true
workaround:
  risk: safe
  suggested: true
  steps: |
    Point the image stream's tags at the mirror itself, or update to 4.16.49, 4.17.40, 4.18.7, 4.19.0 or later.
      oc edit imagestream -n <namespace> <name>
  verify: |
    The import succeeds.
      oc import-image -n <namespace> <name> --all
sources:
  - https://github.com/openshift/openshift-apiserver/commit/b01a1f7be
  - https://github.com/openshift/openshift-apiserver/blob/d249d94d6/pkg/image/apiserver/importer/importer.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
