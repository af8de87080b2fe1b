# yaml-language-server: $schema=../schema.json
id: ingress-dns-record-failed
title: The wildcard DNS record for routes cannot be published
kind: class
component: Networking / DNS
blocks: yes
summary: The cloud's DNS does not hold the record for the apps domain, so the names of routes do not resolve.
explains: [ingress-canary-failing, oauth-route-unreachable]
affects:
  - {operator: console, text: $console-route}
checks:
  operator:
    condition: {operator: ingress, is: [Degraded=True, Available=False]}
    text: The record failed to provision in some zones
  controller:
    condition: {kind: IngressController, is: DNSReady=False}
    text: [The record failed to provision in some zones, The record isn't present in any zones]
    for: 10m
match: any
pasted:
  - text: [The DNS provider failed to <ensure|replace> the record, failed to publish DNS record to zone]
    unlessThen: published DNS record to zone
workaround:
  risk: safe
  suggested: true
  steps: |
    Read the cloud's answer for each zone.
      oc get dnsrecords -n openshift-ingress-operator -o yaml
    Give the ingress operator's credentials the right to change that zone, or correct the zone's ID or tags.
      oc edit dns.config cluster
  verify: |
    The operator shows DEGRADED False.
      oc get co ingress
sources:
  - https://github.com/openshift/cluster-ingress-operator/blob/14b8b8da7/pkg/operator/controller/ingress/status.go
  - https://github.com/openshift/cluster-ingress-operator/blob/c5d307f22/pkg/operator/controller/dns/controller.go
  - https://github.com/openshift/cluster-ingress-operator/blob/acca9642a/pkg/resources/status/status.go
