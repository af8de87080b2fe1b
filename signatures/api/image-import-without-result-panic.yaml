# yaml-language-server: $schema=../schema.json
id: image-import-without-result-panic
title: OpenShift's API server panics on an image import that gives no image and no error
kind: bug
component: openshift-apiserver
blocks: no
summary: A registry's answer left an imported tag with neither an image nor an error, and the request panicked.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-45861", fixed: 4.19.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-48633", branch: "4.18"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-49399", fixed: 4.17.16}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-49656", fixed: 4.16.35}
explains:
  - {id: operator-go-panic, same: pod}
checks:
  panicked:
    log: {namespace: openshift-apiserver, pod: apiserver-*}
    text: invalid memory address or nil pointer dereference
    then: importer.(*ImageStreamImporter).importFromRepository
workaround:
  risk: safe
  suggested: true
  steps: |
    Try the import again once its registry is well. In 4.16.35, 4.17.16, 4.19.0 or later, the import reports an error instead.
  verify: |
    The import succeeds.
      oc import-image -n NAMESPACE IMAGESTREAM --all
sources:
  - https://github.com/openshift/openshift-apiserver/commit/a2cff8063
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
