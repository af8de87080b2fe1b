# yaml-language-server: $schema=../schema.json
id: mco-machine-config-node-crd-stale
title: A preview MachineConfigNode definition left by an old release stops the update
kind: bug
component: Machine Config Operator
blocks: yes
summary: The cluster still has the preview (v1alpha1) definition of MachineConfigNode, and the API server refuses to replace it.
affected: clusters that once ran 4.15
bugs:
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-59723", fixed: 4.20.0}
  - {url: "https://redhat.atlassian.net/browse/OCPBUGS-60265", fixed: 4.19.10}
symptomOf: [mco-crd-cleanup-unschedulable]
checks:
  refused:
    condition: {kind: ClusterVersion, is: [Failing=True, Progressing=True]}
    text: Could not update customresourcedefinition "machineconfignodes.machineconfiguration.openshift.io"
    with: the object is invalid
workaround:
  risk: disruptive
  suggested: true
  steps: |
    See which versions the definition has.
      oc get crd machineconfignodes.machineconfiguration.openshift.io -o jsonpath='{.spec.versions[*].name}'
    Releases with the fix run a job that deletes the definition if v1alpha1 is among them. See why that job has not run, or do the same by hand.
      oc get pods -n openshift-machine-config-operator -l app=machine-config-nodes-crd-cleanup
      oc delete crd machineconfignodes.machineconfiguration.openshift.io
  verify: |
    The update moves on.
      oc adm upgrade
sources:
  - https://github.com/openshift/machine-config-operator/commit/366ecc0d6
  - https://github.com/openshift/cluster-version-operator/blob/842a2ac22/pkg/payload/task.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt
