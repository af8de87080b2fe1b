# yaml-language-server: $schema=../schema.json
id: agent-host-booted-installer-again
title: A host booted the install image again, and not its disk
kind: config
component: Installer / Agent based installation
blocks: no
summary: The system was written to the host's disk, but after the reboot the host started the install image again. The install waits for it.
checks:
  rebooted:
    journal: {unit: assisted-service}
    text: Expected the host to boot from disk, but it booted the installation image
    unlessThen: from installing-pending-user-action to
workaround:
  risk: safe
  steps: |
    Put the disk that the message names first in the host's boot order, or eject the image, and reboot the host. There is no need to start again.
  verify: |
    The install goes on.
      openshift-install agent wait-for install-complete --dir FOLDER
sources:
  - https://github.com/openshift/assisted-service/blob/063b25795/internal/host/transition.go
