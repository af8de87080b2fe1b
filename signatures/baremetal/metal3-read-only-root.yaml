# yaml-language-server: $schema=../schema.json
id: metal3-read-only-root
title: A custom security context constraint makes Metal3's containers read-only
kind: bug
component: Bare Metal Hardware Provisioning / cluster-baremetal-operator
blocks: depends
summary: The bare metal pods leave readOnlyRootFilesystem unset. Another security context constraint has set it, and they crash at their first write.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-76340", fixed: 4.20.17}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-78457", fixed: 4.19.28}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-81549", fixed: 4.18.38}
explains:
  - {id: platform-pod-crash-loop, same: pod}
checks:
  unwritable:
    log: {namespace: openshift-machine-api, pod: [ironic-proxy-*, metal3-*]}
    text: Read-only file system
    near: [ironic-proxy, metal3]
  crashing:
    container: {namespace: openshift-machine-api, waiting: CrashLoopBackOff}
    shares: unwritable.pod
    supporting: true
  # A failing disk gives the same words.
  restricted:
    object: {kind: Pod, namespace: openshift-machine-api, name: [ironic-proxy-*, metal3-*]}
    mentions: readOnlyRootFilesystem
    where: object.spec.containers.exists(c, c.?securityContext.?readOnlyRootFilesystem.orValue(false))
    supporting: true
    pasted: false
  affected:
    cluster: {version: [4.18.0 to 4.18.37, 4.19.0 to 4.19.27, 4.20.0 to 4.20.16]}
    required: true
match: unwritable.ever && crashing && restricted && affected
workaround:
  risk: disruptive
  suggested: true
  steps: |
    See which constraint the pod was admitted under.
      oc get pod -n openshift-machine-api <pod> -o jsonpath='{.metadata.annotations.openshift\.io/scc}'
    Lower that constraint's priority and delete the pod, or update to 4.18.38, 4.19.28, 4.20.17 or later.
  verify: |
    The pods stay Running.
      oc get pods -n openshift-machine-api
sources:
  - https://github.com/openshift/cluster-baremetal-operator/commit/cd72aa826
  - https://github.com/openshift/cluster-baremetal-operator/commit/5cc04a884
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
