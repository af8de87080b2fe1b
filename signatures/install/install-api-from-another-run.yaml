# yaml-language-server: $schema=../schema.json
id: install-api-from-another-run
title: The API that answers was made by another run of the installer
kind: config
component: Installer / openshift-installer
blocks: no
summary: The API's certificate has the expected signer's name but another key. The machines were booted from other Ignition files than those of this install folder, or an older cluster still answers at that address.
checks:
  foreign:
    # The installer's output. In a cluster, only Hive's pods hold it.
    log: {pod: "*-provision-*", container: installer}
    text: while trying to verify candidate authority certificate "kube-apiserver-lb-signer
    with: ["crypto/rsa: verification error", <Still waiting for the Kubernetes API|Bootstrap failed to complete>]
    unlessThen: for bootstrapping to complete...
workaround:
  risk: disruptive
  suggested: true
  steps: |
    See when the certificate was made. A date before this install means that an older machine answers: take it out of DNS and of the load balancer.
      openssl s_client -connect api.CLUSTER_DOMAIN:6443 </dev/null | openssl x509 -noout -issuer -dates
    Otherwise wait from the folder that made the Ignition files. If that is gone, make new files in an empty folder, replace every copy that a web server holds, and provision all machines again.
  verify: |
    The folder's kubeconfig is accepted.
      oc --kubeconfig FOLDER/auth/kubeconfig get --raw /version
sources:
  - https://github.com/openshift/installer/issues/3093
  - https://github.com/okd-project/okd/issues/314
