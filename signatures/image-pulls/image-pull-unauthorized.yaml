# yaml-language-server: $schema=../schema.json
id: image-pull-unauthorized
title: A registry refuses the cluster's credentials
kind: config
component: Unknown
blocks: depends
summary:
  - The registry refuses the pull secret or has none that fits, so <all stuck.pod> cannot start.
  - The registry refuses the pull secret or has none that fits, so <all waiting.pod> cannot start.
  - The registry refuses the pull secret or has none that fits, so a pod cannot start.
explains:
  - {id: olm-bundle-unpack-failed, same: namespace}
affects:
  - {operator: "*", text: [ErrImagePull, ImagePullBackOff]}
checks:
  waiting:
    container: &pulling {waiting: [ErrImagePull, ImagePullBackOff]}
    text: &cause
      - "unable to retrieve auth token: invalid username/password"
      - "unauthorized: <authentication required|access to the requested resource is not authorized>"
      - "unauthorized: Please login to the Red Hat Registry"
      - "reading manifest <_> in <_>: authentication required"
    # Docker Hub says this of a repository that does not exist.
    unless: &absent requested access to the resource is denied
    near: $pull-failed
    unlessThen: &pulled Successfully pulled image "<image>" in
  # While a pod backs off, only an earlier event may give the cause.
  failed:
    event: {reason: Failed}
    text: *cause
    unless: *absent
    near: $pull-failed
    unlessThen: *pulled
  stuck:
    container: *pulling
    shares: failed.pod
    supporting: true
match: waiting || failed.ever && stuck
workaround:
  risk: disruptive
  steps: |
    Check that the image's name is right, and try the credentials outside the cluster.
      oc image info --registry-config=AUTH_FILE IMAGE
    If the pod has a pull secret of its own, renew that. Otherwise renew the registry's entry in the cluster's, keeping the other entries. Old releases reboot their nodes to apply it.
      oc extract -n openshift-config secret/pull-secret --to=.
      oc registry login --registry=REGISTRY --auth-basic=USER:PASSWORD --to=.dockerconfigjson
      oc set data -n openshift-config secret/pull-secret --from-file=.dockerconfigjson
  verify: |
    The pod starts at its next try, within five minutes.
      oc get pod -n <namespace> <pod>
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/github.com/containers/image/v5/docker/errors.go
  - https://github.com/containers/image/blob/6fa5cda4/docker/errors.go
  - https://github.com/openshift/lightspeed-rag-content/blob/05480d99/ocp-product-docs-plaintext/4.18/openshift_images/managing_images/using-image-pull-secrets.txt
  - https://github.com/okd-project/okd/issues/34
