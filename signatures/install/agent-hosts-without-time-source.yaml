# yaml-language-server: $schema=../schema.json
id: agent-hosts-without-time-source
title: The install waits for hosts that reach no time server
kind: config
component: Installer / Agent based installation
blocks: no
summary: A host cannot synchronize its clock, and the install does not start until it can. By default the hosts look for time servers on the internet.
checks:
  unsynced:
    journal: {unit: assisted-service}
    text: Host couldn't synchronize with any NTP server
    # Most hosts say this for their first minutes.
    near: [bootstrap process timed out, stuck, hangs, never starts]
    unlessThen: [Host NTP is synced, Host is ready to be installed]
    count: 3
workaround:
  risk: safe
  suggested: true
  steps: |
    Name a time server that the hosts can reach on UDP port 123, under additionalNTPSources in agent-config.yaml. Make the image again, and boot the hosts from it.
      openshift-install agent create image --dir NEW_FOLDER
  verify: |
    On each host, one source is marked with a star.
      chronyc sources
sources:
  - https://github.com/openshift/assisted-service/blob/063b25795/internal/host/validator.go
  - https://github.com/openshift/assisted-service/blob/063b25795/internal/host/common.go
  - https://github.com/openshift/installer/issues/7571
