# yaml-language-server: $schema=../schema.json
id: image-pull-rate-limited
title: A registry is limiting the cluster's pulls
kind: config
component: Unknown
blocks: depends
summary:
  - The registry refuses further pulls for now, so <all stuck.pod> cannot start.
  - The registry refuses further pulls for now, so <all waiting.pod> cannot start.
  - The registry refuses further pulls for now, so a pod cannot start.
explains:
  - {id: olm-bundle-unpack-failed, same: namespace}
affects:
  - {operator: "*", text: [ErrImagePull, ImagePullBackOff]}
checks:
  waiting:
    container: &pulling {waiting: [ErrImagePull, ImagePullBackOff]}
    text: &cause
      - "toomanyrequests: <_>"
      - too many <request|requests> to registry
      - "reading manifest <_> in <_>: too many requests"
    near: $pull-failed
    unlessThen: &pulled Successfully pulled image "<image>" in
  # While a pod backs off, only an earlier event may give the cause.
  failed:
    event: {reason: Failed}
    text: *cause
    near: $pull-failed
    unlessThen: *pulled
  stuck:
    container: *pulling
    shares: failed.pod
    supporting: true
match: waiting || failed.ever && stuck
workaround:
  risk: safe
  suggested: true
  steps: |
    The limit lifts with time. Pulls with credentials have a higher one, so give the pod's service account some, and delete the pod for it to take them.
      oc create secret docker-registry -n <namespace> registry-login --docker-server=REGISTRY --docker-username=USER --docker-password=TOKEN
      oc secrets link -n <namespace> SERVICE_ACCOUNT registry-login --for=pull
    Or copy the image to a registry of your own, and use it from there.
      oc image mirror IMAGE YOUR_IMAGE
  verify: |
    The pod starts at its next try, within five minutes.
      oc get pod -n <namespace> <pod>
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/vendor/github.com/containers/image/v5/docker/errors.go
  - https://github.com/red-hat-storage/ocs-ci/issues/4494
  - https://github.com/containers/image/blob/6fa5cda4/docker/errors.go
