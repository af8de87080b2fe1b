# yaml-language-server: $schema=../schema.json
id: bootstrap-certificates-expired
title: The install's Ignition files have expired
kind: config
component: Installer / openshift-installer
blocks: no
summary: The certificates in the Ignition files last 24 hours. These are older, or came from a folder that an earlier attempt had used.
explains: [certificate-expired]
checks:
  refused:
    journal: {unit: bootkube}
    text: &expired "x509: certificate has expired or is not yet valid"
    with: bootkube.sh
    unless: is before
pasted:
  - text:
      - Bootstrap Ignition-Config Certificate <_> expired at
      - "Bootstrap Ignition-Config: <#> certificates expired"
  # The installer and Ignition talk to the bootstrap machine.
  - text: *expired
    with: <Still waiting for the Kubernetes API|waiting for Kubernetes API|/config/master>
    unless: is before
workaround:
  risk: disruptive
  steps: |
    Check the clocks of the installer's host and of the machines. Then make new Ignition files in a new folder: the old one holds hidden state, from which the installer would take the same certificates.
      mkdir NEW_FOLDER && cp install-config.yaml NEW_FOLDER
      openshift-install create ignition-configs --dir NEW_FOLDER
    Provision the bootstrap machine and every node again from those files, within 12 hours.
  verify: |
    The bootstrap completes.
      openshift-install wait-for bootstrap-complete --dir NEW_FOLDER
sources:
  - https://github.com/okd-project/okd/issues/2026
  - https://github.com/openshift/installer/issues/1792
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/installing/installing_platform_agnostic/installing-platform-agnostic.txt
