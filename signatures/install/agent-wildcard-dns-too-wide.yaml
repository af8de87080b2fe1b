# yaml-language-server: $schema=../schema.json
id: agent-wildcard-dns-too-wide
title: A wildcard DNS record covers the cluster's whole domain
kind: config
component: Installer / Agent based installation
blocks: no
summary: Any name under the cluster's domain resolves, and the install does not start while that is so. Only names under apps may be a wildcard.
checks:
  wildcard:
    journal: {unit: assisted-service}
    text: DNS wildcard configuration was detected for domain
    unlessThen: DNS wildcard check was successful
workaround:
  risk: safe
  steps: |
    Remove the wildcard record for the cluster's domain or for a parent of it. Keep records for api, api-int and *.apps. The hosts check again by themselves.
  verify: |
    A made-up name has no address.
      dig +short no-such-name.CLUSTER_DOMAIN
sources:
  - https://github.com/openshift/assisted-service/blob/063b25795/internal/host/validator.go
