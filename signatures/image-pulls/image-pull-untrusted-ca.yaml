# yaml-language-server: $schema=../schema.json
id: image-pull-untrusted-ca
title: The nodes do not trust a registry's certificate
kind: config
component: Unknown
blocks: depends
summary:
  - The registry's certificate is signed by an unknown authority, so <all stuck.pod> cannot start.
  - The registry's certificate is signed by an unknown authority, so <all waiting.pod> cannot start.
  - The registry's certificate is signed by an unknown authority, so a pod cannot start.
explains:
  - {id: olm-bundle-unpack-failed, same: namespace}
affects:
  - {operator: "*", text: [ErrImagePull, ImagePullBackOff]}
checks:
  waiting:
    container: &pulling {waiting: [ErrImagePull, ImagePullBackOff]}
    text: &cause pinging <container|docker> registry
    with: &untrusted "x509: certificate signed by unknown authority"
    near: $pull-failed
    unlessThen: &pulled Successfully pulled image "<image>" in
  # While a pod backs off, only an earlier event may give the cause.
  failed:
    event: {reason: Failed}
    text: *cause
    with: *untrusted
    near: $pull-failed
    unlessThen: *pulled
  stuck:
    container: *pulling
    shares: failed.pod
    supporting: true
match: waiting || failed.ever && stuck
pasted:
  - text: *untrusted
    with: Failed to pull image
    near: $pull-failed
    unlessThen: *pulled
  # The paste begins in the middle of the message.
  - text: '/v2/": <tls: failed to verify certificate: |>x509: certificate signed by unknown authority'
    near: $pull-failed
    unlessThen: *pulled
workaround:
  risk: safe
  steps: |
    Put the registry's CA in a config map, under its host name. Write a port as HOST..PORT. If additionalTrustedCA already names a config map, add the key to that one instead.
      oc create configmap -n openshift-config registry-cas --from-file=HOST=CA_FILE
      oc patch image.config.openshift.io cluster --type=merge -p '{"spec":{"additionalTrustedCA":{"name":"registry-cas"}}}'
  verify: |
    The pod starts at its next try, within five minutes.
      oc get pod -n <namespace> <pod>
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/github.com/containers/image/v5/docker/docker_client.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/openshift_images/image-configuration.txt
