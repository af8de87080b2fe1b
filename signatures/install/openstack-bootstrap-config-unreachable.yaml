# yaml-language-server: $schema=../schema.json
id: openstack-bootstrap-config-unreachable
title: The bootstrap machine cannot fetch its config from Glance
kind: class
component: Installer / openshift-installer
blocks: no
summary: The bootstrap machine's Ignition config is too large for user data, so it is stored in Glance. The machine keeps failing to fetch it, and so nothing else starts.
generic: true
checks:
  retrying:
    journal: {unit: ignition-fetch}
    # The first few tries come before the network is up.
    text: "/v2/images/<_>/file: attempt #<1|2|3|4|5|6|7|8|9><#>"
    near: [bootstrap, openshift, okd, rhcos]
    unlessThen: ["GET result: OK", "/file: attempt #<#>"]
workaround:
  risk: disruptive
  suggested: true
  steps: |
    Read the error after each attempt.
      openstack console log show INFRA_ID-bootstrap
    If the name does not resolve, the new subnet has no DNS server: set platform.openstack.externalDNS. For an x509 error, set cacert in clouds.yaml. For a timeout, let the machines' network reach Glance's public endpoint.
    Destroy what the failed attempt made, and install again from an empty folder.
      openshift-install destroy cluster --dir FOLDER
  verify: |
    The console shows "GET result: OK" for that address, and the API comes up.
      openshift-install wait-for bootstrap-complete --dir NEW_FOLDER
sources:
  - https://github.com/openshift/installer/issues/4072
  - https://github.com/openshift/installer/issues/3577
  - https://github.com/openshift/installer/blob/dae4ef370/docs/user/openstack/known-issues.md
  - https://github.com/openshift/installer/blob/7d8f7a893/docs/user/openstack/README.md
