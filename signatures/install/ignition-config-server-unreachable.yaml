# yaml-language-server: $schema=../schema.json
id: ignition-config-server-unreachable
title: A new machine keeps waiting for its Ignition config
kind: class
component: Installer / openshift-installer
blocks: no
summary: A machine gets no config from port 22623, and does nothing else until it does. The bootstrap machine answers there at first and the control plane later, so the fault is with them, the load balancer or DNS.
generic: true
checks:
  waiting:
    journal: {unit: ignition-fetch}
    # From the 40th try: some always fail while the bootstrap machine starts.
    text:
      - ":22623/config/<_>: attempt #<4|5|6|7|8|9><#>"
      - ":22623/config/<_>: attempt #<1|2|3><0|1|2|3|4|5|6|7|8|9><#>"
    # Other signatures know what these mean.
    unlessNear: [x509, no such host, Internal Server Error]
    # Only the last try counts.
    unlessThen: ["GET result: OK", "attempt #<#>"]
workaround:
  risk: safe
  suggested: true
  steps: |
    From the machines' network, ask for the config.
      curl -kI https://api-int.CLUSTER_DOMAIN:22623/healthz
    If that fails, ask the bootstrap machine directly, or a control-plane node once bootstrapping has ended. If that one answers, mend DNS or the load balancer's port 22623. If the bootstrap machine does not, read its journal.
      journalctl -b -u release-image.service -u bootkube.service
  verify: |
    The machine's console shows "GET result: OK", with no need to restart it.
sources:
  - https://github.com/eduardolucioac/okd_bare_metal/issues/1
  - https://github.com/openshift/installer/issues/8096
  - https://github.com/openshift/installer/blob/0e4119dd1/docs/user/troubleshooting.md
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/server/api.go
