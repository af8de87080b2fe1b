# yaml-language-server: $schema=../schema.json
id: agent-nmstate-missing
title: The installer's host lacks nmstatectl
kind: config
component: Installer / Agent based installation
blocks: no
summary: Despite the words "failed to validate", the hosts' network settings were never read. The installer needs nmstatectl on its own host for that.
checks:
  absent:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: 'install nmstate package, exec: "nmstatectl": executable file not found'
workaround:
  risk: safe
  steps: |
    Install the program on the host that runs the installer.
      sudo dnf install /usr/bin/nmstatectl
  verify: |
    The image is written.
      openshift-install agent create image --dir FOLDER
sources:
  - https://github.com/openshift/installer/pull/7492
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.19/installing/installing_with_agent_based_installer/installing-with-agent-based-installer.txt
