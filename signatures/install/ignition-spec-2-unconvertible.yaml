# yaml-language-server: $schema=../schema.json
id: ignition-spec-2-unconvertible
title: The machine-config server cannot give a client the old Ignition format
kind: config
component: Machine Config Operator
blocks: no
summary: A client asked for Ignition spec 2.2, which cannot express this pool's config, and got status 500. The server assumes 2.2 when a request names no version, as with curl, and very old boot images ask for it.
checks:
  refused:
    log: {namespace: openshift-machine-config-operator, container: machine-config-server}
    text: unable to convert Ignition spec v3 config to v2
    count: 3
    within: 15m
workaround:
  risk: safe
  steps: |
    If the client is a script or a health check, have it name a version.
      curl -k -H 'Accept: application/vnd.coreos.ignition+json; version=3.2.0' -o /dev/null -w '%{http_code}\n' https://api-int.CLUSTER_DOMAIN:22623/config/worker
    If it is a new machine, boot it from a current image, with an Ignition file of spec 3.
  verify: |
    The server logs no more failed conversions.
      oc logs -n openshift-machine-config-operator -l k8s-app=machine-config-server --since=10m
sources:
  - https://github.com/openshift/machine-config-operator/blob/7ff337a4f/pkg/server/api.go
  - https://github.com/openshift/assisted-installer-agent/pull/262
  - https://github.com/openshift/oc/pull/628
