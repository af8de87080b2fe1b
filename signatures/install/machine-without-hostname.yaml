# yaml-language-server: $schema=../schema.json
id: machine-without-hostname
title: A machine came up without a hostname
kind: config
component: Machine Config Operator
blocks: no
summary: A machine still calls itself localhost, so it cannot join the cluster under its own name. It got no hostname from DHCP or reverse DNS.
checks:
  nameless:
    journal: {unit: kubelet}
    text: &nameless node "localhost.localdomain" not found
    count: 10
    within: 15m
    pasted: false
  requesting:
    object: {kind: CertificateSigningRequest, field: spec.username}
    text: system:node:localhost
    # A single node that was installed under that name has working certificates.
    unless: Approved
    near: [csr, CertificateSigningRequest, certificate signing request]
    where: size(object.?status.?conditions.orValue([])) == 0
match: any
pasted:
  # Every kubelet logs this under its own name until it has registered.
  - text: *nameless
    count: 10
    # The bootstrap machine never becomes a node.
    unlessNear: bootkube
    unlessThen: Successfully registered node
  # One line is enough where the machine also answers to that name.
  - text: *nameless
    near: [$ hostname localhost, "Static hostname: <localhost|n/a>", "Transient hostname: localhost"]
    unlessNear: bootkube
    unlessThen: Successfully registered node
  # The unit gives up after five minutes. Its description differs between releases.
  - text:
      - "node-valid-hostname.service: start operation timed out"
      - Failed to start <node-valid-hostname.service - |>Wait for a non-localhost hostname
      - "Failed Units: <...> node-valid-hostname.service"
      - Failed to start Ensure <hostname is not localhost|the node hostname is valid for the cluster>
    unlessThen: node identified as
workaround:
  risk: disruptive
  steps:
    - |
      Give every machine a name of its own: by DHCP, by a PTR record, or in its Ignition config. Then, on each nameless one, renew the lease and restart what has used the old name.
        sudo systemctl restart NetworkManager
        hostname
        sudo systemctl restart nodeip-configuration && sudo systemctl daemon-reload && sudo systemctl restart kubelet
    - when: system:node:localhost
      do: |
        Do not approve a request in the name of localhost. Delete it.
          oc delete csr <requesting.name>
  verify: |
    Each machine appears under its own name.
      oc get nodes
sources:
  - https://github.com/jds2001/coreos-sosreport-master1
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/templates/common/_base/units/node-valid-hostname.service.yaml
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/installing/installing_bare_metal/ipi/ipi-install-troubleshooting.txt
  - https://github.com/openshift-metal3/dev-scripts/issues/486
