# yaml-language-server: $schema=../schema.json
id: crio-storage-damaged
title: A node's container storage is damaged
kind: class
component: Node / CRI-O
blocks: depends
summary: Image layers in a node's container storage are incomplete, so containers that use them cannot start there. The images in the registry are not at fault.
checks:
  sandbox:
    event: {namespace: "openshift-*", reason: [FailedCreatePodSandBox, Failed]}
    text: "error recreating the missing symlinks: error reading name of symlink for"
    near: $openshift-named
    count: 3
    within: 15m
workaround:
  risk: disruptive
  steps: |
    Drain the node. Then on it, as root, remove its pods and wipe the storage. Remove the pods that do not use the host's network first. The node pulls every image again.
      systemctl stop kubelet
      crictl rmp -fa
      systemctl stop crio
      crio wipe -f
      systemctl start crio kubelet
  verify: |
    The node is Ready, and takes pods once it is uncordoned.
      oc adm uncordon NODE
sources:
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/support/troubleshooting/troubleshooting-crio-issues.txt
