# yaml-language-server: $schema=../schema.json
id: alert-firing
title: An alert is firing
kind: class
component: Unknown
blocks: depends
generic: true
transient: true
# Working clusters often have a warning. One that somebody pasted is what they report.
advisory: warning && !critical
summary: "Firing: <all firing.name>."
checks:
  critical:
    alert: {}
    where: object.labels.severity == 'critical'
  firing:
    alert: {}
  warning:
    alert: {}
    where: object.labels.severity != 'critical'
match: any
workaround:
  risk: safe
  suggested: true
  steps: |
    Start from what each alert's labels name.
  verify: |
    The alerts are gone from Observe, Alerting in the web console.
sources:
  - https://github.com/openshift/runbooks/tree/82bd2d9/alerts
