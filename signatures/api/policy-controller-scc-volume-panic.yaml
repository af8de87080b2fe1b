# yaml-language-server: $schema=../schema.json
id: policy-controller-scc-volume-panic
title: The cluster policy controller crashes on an unknown volume type in a security context constraint
kind: bug
component: apiserver-auth
blocks: yes
summary:
  - A security context constraint allows the volume type <type>, which the Pod Security label syncer does not know and panics on.
  - A security context constraint allows a volume type that the Pod Security label syncer does not know and panics on.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-57191", branch: "4.21"}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-62053", fixed: 4.20.0}
explains:
  - {id: operator-go-panic, same: pod}
  - {id: platform-pod-crash-loop, same: pod}
affects:
  - {operator: kube-controller-manager, text: cluster-policy-controller}
checks:
  panicked:
    log: {namespace: openshift-kube-controller-manager, pod: kube-controller-manager-*}
    text: 'unknown volume type: <type>'
    then: psalabelsyncer.convert_volumes
  crashing:
    container: {namespace: openshift-kube-controller-manager, waiting: CrashLoopBackOff}
    shares: panicked.pod
    supporting: true
match: panicked || panicked.ever && crashing
workaround:
  risk: safe
  suggested: true
  steps: |
    Find the constraint that lists that type, and correct or remove the entry. In 4.20.0 or later, the controller only logs it.
      oc get scc -o custom-columns=NAME:.metadata.name,VOLUMES:.volumes
  verify: |
    The pods stay Running.
      oc get pods -n openshift-kube-controller-manager
sources:
  - https://github.com/openshift/cluster-policy-controller/commit/96c9a8287
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
