# yaml-language-server: $schema=../schema.json
id: tuned-rps-mask-set-twice
title: A performance profile sets one sysctl twice, and its Tuned profile is degraded
kind: bug
component: Node Tuning Operator
blocks: no
summary: Both TuneD and a sysctl.d file set net.core.rps_default_mask to the same value. TuneD complains, which the operator takes for a failure.
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-24638", fixed: 4.16.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-25092", fixed: 4.15.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-25305", fixed: 4.14.7}
checks:
  degraded:
    condition: {kind: Profile, namespace: openshift-cluster-node-tuning-operator, is: Degraded=True}
    text: net.core.rps_default_mask
    with: TuneD daemon issued one or more error message(s)
workaround:
  risk: disruptive
  suggested: true
  steps: |
    The setting is applied all the same. Update to 4.14.7, 4.15.0, 4.16.0 or later.
  verify: |
    No profile is degraded.
      oc get profiles.tuned.openshift.io -n openshift-cluster-node-tuning-operator
sources:
  - https://github.com/openshift/cluster-node-tuning-operator/commit/d63bf046d
  - https://github.com/openshift/cluster-node-tuning-operator/blob/6fb389c8a/pkg/tuned/status.go
  - https://github.com/openshift/lightspeed-rag-content/blob/7f19b02c/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt
  - https://github.com/dfitzmau/openshift-docs/blob/154dfcc6f/release_notes/ocp-4-14-release-notes.adoc
