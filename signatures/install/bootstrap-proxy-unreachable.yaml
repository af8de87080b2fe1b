# yaml-language-server: $schema=../schema.json
id: bootstrap-proxy-unreachable
title: The bootstrap machine cannot use the install's proxy
kind: config
component: Installer / openshift-installer
blocks: no
summary: The release image cannot be pulled because the connection to the proxy fails. The registry was never reached, so the pull secret is not at fault.
explains: [bootstrap-release-image-unavailable]
checks:
  refused:
    journal: {unit: release-image}
    text:
      - "proxyconnect tcp: dial tcp <...> <i/o timeout|connection refused|no route to host>"
      - "proxyconnect tcp: x509: certificate signed by unknown authority"
    with: pinging <docker|container> registry
    near: [release-image-download.sh, The bootstrap machine failed to download the release image]
    unlessThen: <Started|Finished> Download the OpenShift Release Image
    count: 3
workaround:
  risk: disruptive
  steps: |
    For a timeout or a refusal, make sure that the proxy runs, and that the machines' subnets may reach it. The bootstrap machine keeps trying.
    For an x509 error, put the proxy's CA in additionalTrustBundle in install-config.yaml, and install again from an empty folder.
  verify: |
    On the bootstrap machine, the service has finished.
      systemctl status release-image.service
sources:
  - https://github.com/openshift/hive/blob/c02e51732/config/configmaps/install-log-regexes-configmap.yaml
  - https://github.com/openshift/managed-notifications/blob/1ab1b14/osd/aws/InstallFailed_proxy_unreachable.json
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/github.com/containers/image/v5/docker/docker_client.go
