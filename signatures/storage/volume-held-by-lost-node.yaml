# yaml-language-server: $schema=../schema.json
id: volume-held-by-lost-node
title: A platform pod's volume is still attached to a node that is down
kind: class
component: Storage
blocks: depends
summary: A ReadWriteOnce volume is still attached to a node that stopped answering. The cluster cannot know that the old pod has ended, so it keeps the new one waiting.
symptomOf: [node-not-ready]
checks:
  held:
    event: {namespace: "openshift-*", reason: FailedAttachVolume}
    text: Multi-Attach error for volume
    pasted: false
  down:
    condition: {kind: Node, is: Ready=Unknown}
    for: 10m
    supporting: true
    required: true
workaround:
  risk: data-loss
  steps: |
    Bring the node back if you can. Otherwise make sure that it is powered off, since two writers would damage the volume, and then mark it so that its volumes are detached.
      oc adm taint node NODE node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
    Remove the taint once the node has started again.
  verify: |
    No volume is attached to that node.
      oc get volumeattachments
sources:
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/support/troubleshooting/troubleshooting-storage-issues.txt
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/storage/persistent-storage-csi-vol-detach-non-graceful-shutdown.txt
